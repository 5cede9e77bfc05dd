// The tracker's middle column holds the journal between fights, and a stat block in a fight or once a row is picked.

import { board, state } from "./board.js";
import { loadJournal } from "./journal.js";

const journal = document.getElementById("journal");
const statBlock = document.getElementById("stat-block");

export function showStatBlock() {
  [journal.hidden, statBlock.hidden] = [true, false];
}

function showJournal(query) {
  [journal.hidden, statBlock.hidden] = [false, true];
  loadJournal(query);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-toggles-journal]")) return;
  target.closest("dialog")?.close();
  if (!journal.hidden) return showStatBlock();
  showJournal();
  journal.scrollIntoView({ block: "nearest" });
});

board.addEventListener("pushed", ({ detail: { before } }) => {
  if (before.fight === state().fight) return;
  if (state().fight) showStatBlock();
  else if (!statBlock.matches(":focus-within")) showJournal();
});

const entry = new URLSearchParams(location.search).get("entry");
if (entry) showJournal({ entry });
else if (!state().fight) showJournal();
