// Shows why a command was refused, beside whatever was tapped.

import { board, state } from "./board.js";

const MARGIN = 8;

const bubble = document.getElementById("refusal");
const home = bubble.parentElement;
let anchor, insist, focused, outlastsTurn;

/** One that `cameLate` tells of a dropped tap, so it must outlast the push that brings the board up to date. */
export function showRefusal(tapped, html, onInsist, cameLate = false) {
  hideRefusal();
  [anchor, insist, focused, outlastsTurn] = [tapped, onInsist, document.activeElement, cameLate];
  // Nothing outside an open dialog can be tapped.
  (document.querySelector("dialog[open]") ?? home).append(bubble);
  bubble.innerHTML = html || "<p>That did not work, and nothing was changed. Load the page again.</p>";
  bubble.hidden = false;
  place();
  if (bubble.querySelector("[data-insist]")) bubble.focus({ preventScroll: true });
}

export function hideRefusal() {
  if (bubble.hidden) return;
  if (bubble.contains(document.activeElement)) focused?.focus({ preventScroll: true });
  bubble.hidden = true;
  home.append(bubble);
}

/** When the table has moved on, only the notice of a dropped tap still holds. */
export const hideOldRefusal = () => (outlastsTurn ? place() : hideRefusal());

/** On a phone it leaves End turn and “While you were away” in view. */
function place() {
  if (bubble.hidden) return;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const isShown = anchor.getClientRects().length > 0;
  const box = isShown ? anchor.getBoundingClientRect() : new DOMRect(innerWidth / 2, innerHeight / 3);
  const floor = document.querySelector(".meanwhile") ?? document.getElementById("thumb-bar");
  const room = new DOMRect(0, 0, innerWidth, floor?.getBoundingClientRect().top ?? innerHeight);
  // Safari cuts off what sticks out of a dialog.
  const frame = bubble.closest("dialog")?.getBoundingClientRect() ?? room;
  const top = box.bottom + height + 2 * MARGIN < frame.bottom ? box.bottom + MARGIN : box.top - height - MARGIN;
  const between = (least, wanted, most) => `${Math.max(least + MARGIN, Math.min(wanted, most - MARGIN))}px`;
  bubble.style.top = between(frame.top, top, frame.bottom - height);
  bubble.style.left = between(frame.left, box.left + (box.width - width) / 2, frame.right - width);
}

bubble.addEventListener("click", ({ target }) => {
  if (target.closest("[data-insist]")) insist();
  else if (target.closest("[data-dismiss]")) hideRefusal();
});
document.addEventListener("pointerdown", ({ target }) => bubble.contains(target) || hideRefusal());
document.addEventListener("input", hideRefusal);
// Most reasons hold only for the turn in which they were given.
board.addEventListener("pushed", ({ detail: { before } }) => {
  if (before.turns !== state().turns) hideOldRefusal();
});
document.addEventListener("scroll", place, true);
document.addEventListener("close", ({ target }) => !target.open && target.contains(bubble) && hideRefusal(), true);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || bubble.hidden) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hideRefusal();
});
