// Changing the order: by dragging, by key, or by typing initiatives one after another.

import { board } from "./board.js";
import { send } from "./commands.js";
import { order, picked, rowOf } from "./picking.js";

let dragged;

function moveTo(creature, position) {
  const others = order().filter((id) => id !== creature);
  if (position < 0 || position > others.length || position === order().indexOf(creature)) return;
  send(rowOf(creature), [["command", JSON.stringify({ type: "reorder", creature, before: others[position] })]]);
}

export const nudge = (direction) => picked().length && moveTo(picked()[0], order().indexOf(picked()[0]) + direction);

const creatureAt = (event) => event.target.closest?.(".combatant")?.dataset.creature;

board.addEventListener("dragstart", (event) => {
  if ((dragged = creatureAt(event))) event.dataTransfer.setData("text/plain", event.target.querySelector(".pick").textContent);
});
board.addEventListener("dragover", (event) => dragged && creatureAt(event) && event.preventDefault());
board.addEventListener("drop", (event) => {
  if (!dragged) return;
  event.preventDefault();
  moveTo(dragged, order().indexOf(creatureAt(event)));
});

board.addEventListener("change", ({ target }) => {
  if (target.closest("#initiatives") && target.value) target.form.requestSubmit();
});
board.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.closest("#initiatives")) return;
  event.preventDefault();
  const next = event.target.form.nextElementSibling?.querySelector("input");
  (next ?? event.target.closest("dialog").querySelector("[data-closes]")).focus();
  next?.select();
});
