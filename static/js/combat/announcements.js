// Says whose turn it is to screen readers, and shows announced events to everyone.

import { board, state } from "./board.js";

const MOMENT_LASTS = 9000;

const moment = document.getElementById("moment");
let timer;

board.addEventListener("pushed", ({ detail: { before } }) => {
  if (state().spoken !== before.spoken) document.getElementById("spoken").textContent = state().spoken;
  if (Number(state().announced) < Number(before.announced)) moment.hidden = true;
  if (Number(state().announced) <= Number(before.revision)) return;
  moment.hidden = false;
  moment.lastElementChild.replaceChildren(document.getElementById("announcement").content.cloneNode(true));
  clearTimeout(timer);
  timer = setTimeout(() => (moment.hidden = true), MOMENT_LASTS);
});

// Whoever is busy has seen it, and needs what is under it.
for (const type of ["click", "keydown"]) addEventListener(type, () => (moment.hidden = true));
