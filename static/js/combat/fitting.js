// Squeezes a list, by the fewest steps that show all of it. The stylesheet says what each step gives up.

import { board } from "./board.js";

export function keepFitted(listId, mostSteps) {
  function fit() {
    const list = document.getElementById(listId);
    for (let step = 0; step <= mostSteps; step += 1) {
      document.body.style.setProperty("--squeeze", step);
      document.body.classList.toggle("squeezed", step > 0);
      document.body.classList.toggle("squeezed-hard", step > 1);
      if (list.scrollHeight <= list.clientHeight) break;
    }
  }
  board.addEventListener("pushed", fit);
  addEventListener("resize", fit);
  fit();
}
