// A long sheet scrolls a player's hit points and prompts away. This keeps both in reach.

import { board } from "./board.js";

const pointer = document.getElementById("to-urgent");
const urgent = () => [...board.querySelectorAll(".urgent")];
const isAbove = (element) => element.getBoundingClientRect().bottom < document.getElementById("whose-turn").getBoundingClientRect().bottom;
const unseen = () => urgent().find((each) => board.querySelector(".pane[open]") || isAbove(each));
let beforeMyTap = [];

function update() {
  const health = board.querySelector(".vitals .health");
  document.body.classList.toggle("past-my-health", Boolean(health && isAbove(health)));
  pointer.textContent = unseen()?.querySelector(".asked, h3").textContent ?? "";
  pointer.hidden = !pointer.textContent;
  document.documentElement.classList.toggle("points-to-urgent", !pointer.hidden);
}

function show(panel) {
  for (const pane of board.querySelectorAll(".pane")) pane.open = false;
  panel?.scrollIntoView({ block: "nearest" });
}

pointer.addEventListener("click", () => show(unseen()));
addEventListener("scroll", update, { passive: true });
board.addEventListener("toggle", update, true);
board.addEventListener("pushed", () => requestAnimationFrame(update));

// A tap far down the page may open a prompt at its top, as a recharge roll does.
board.addEventListener("sent", () => (beforeMyTap = urgent().map(({ id }) => id)));
board.addEventListener("replied", () => {
  const opened = urgent().find((each) => each.matches(".prompt") && !beforeMyTap.includes(each.id));
  if (opened) show(opened);
});
