// Keeps Next turn and Undo from going one step further than the GM meant.

import { board, state } from "./board.js";
import { line, settled } from "./commands.js";
import { showRefusal } from "./refusal.js";

const TIME_TO_NOTICE = 1000;
const JUST_ENDED = "<p>Someone else has just ended that turn. Press again to end the new one too.</p>";

let presses = Promise.resolve();
const waiting = [];
let endedByAnother = -Infinity;
let keyPressedAt = null;

/** For a key. Both buttons depend on what the last command did, so quick presses wait their turn. */
export function pressInTurn(id) {
  const isRepeat = waiting.includes(id) || document.getElementById(id)?.hasAttribute("aria-busy");
  // Whoever presses again because nothing has happened means it once.
  if (isRepeat && line.isSlow) return;
  const [pressedAt, failures] = [performance.now(), line.failures];
  waiting.push(id);
  presses = presses.then(settled).then(() => {
    waiting.shift();
    if (isRepeat && line.failures > failures) return;
    keyPressedAt = pressedAt;
    document.getElementById(id)?.click();
    keyPressedAt = null;
  });
}

board.addEventListener("pushed", ({ detail: { before } }) => {
  if (before.turn && Number(state().turns) > Number(before.turns)) endedByAnother = performance.now();
});
board.addEventListener("replied", ({ detail }) => detail.beganTurn && (endedByAnother = -Infinity));

function holdIfJustEnded(event) {
  const button = event.target.closest("#next-turn");
  if (!button || button.hasAttribute("aria-busy")) return;
  if ((keyPressedAt ?? performance.now()) > endedByAnother + TIME_TO_NOTICE) return;
  event.stopPropagation();
  showRefusal(button, JUST_ENDED);
}

document.addEventListener("click", holdIfJustEnded, true);
