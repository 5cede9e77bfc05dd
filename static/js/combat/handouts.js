// Brings what the GM has just shown into a phone's view, unless its player is in the middle of something.

import { board } from "./board.js";

const handouts = () => [...board.querySelectorAll(".handout")];
const isBusy = () => document.querySelector("dialog[open], .power[open], :is(input, select, textarea):focus");
let known = handouts().map(({ id }) => id);

board.addEventListener("pushed", () => {
  const fresh = handouts().find(({ id }) => !known.includes(id));
  known = handouts().map(({ id }) => id);
  if (!fresh) return;
  document.getElementById("spoken").textContent = fresh.querySelector("summary").textContent;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(100);
  if (!isBusy()) fresh.scrollIntoView({ block: "nearest" });
});
