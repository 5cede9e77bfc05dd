// Squeezes a box, by the fewest steps that show all of it. The stylesheet says what each step gives up.

import { board } from "./board.js";

const overflows = (box) => box && (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);

/** The page gets the step as `--NAME`, and the classes `NAME` from step 1 and `NAME-hard` from step 2. */
export function keepFitted(selector, { steps, name = "squeezed" }) {
  function fit() {
    const box = board.querySelector(selector);
    for (let step = 0; step <= steps; step += 1) {
      document.body.style.setProperty(`--${name}`, step);
      document.body.classList.toggle(name, step > 0);
      document.body.classList.toggle(`${name}-hard`, step > 1);
      if (!overflows(box)) break;
    }
  }
  board.addEventListener("pushed", fit);
  addEventListener("resize", fit);
  fit();
}
