// Shows why a command was refused, beside whatever was tapped.

const MARGIN = 8;

const bubble = document.getElementById("refusal");
const home = bubble.parentElement;
let anchor, insist, focused;

export function showRefusal(tapped, html, onInsist) {
  hideRefusal();
  [anchor, insist, focused] = [tapped, onInsist, document.activeElement];
  // Nothing outside an open dialog can be tapped.
  (document.querySelector("dialog[open]") ?? home).append(bubble);
  bubble.innerHTML = html || "<p>That did not work, and nothing was changed. Load the page again.</p>";
  bubble.showPopover();
  place();
  if (bubble.querySelector("[data-insist]")) bubble.focus({ preventScroll: true });
}

export function hideRefusal() {
  if (!bubble.matches(":popover-open")) return;
  if (bubble.contains(document.activeElement)) focused?.focus({ preventScroll: true });
  bubble.hidePopover();
  home.append(bubble);
}

function place() {
  if (!bubble.matches(":popover-open")) return;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const isShown = anchor.getClientRects().length > 0;
  const box = isShown ? anchor.getBoundingClientRect() : new DOMRect(innerWidth / 2, innerHeight / 3);
  const top = box.bottom + height + 2 * MARGIN < innerHeight ? box.bottom + MARGIN : box.top - height - MARGIN;
  const within = (wanted, most) => `${Math.max(MARGIN, Math.min(wanted, most - MARGIN))}px`;
  bubble.style.top = within(top, innerHeight - height);
  bubble.style.left = within(box.left + (box.width - width) / 2, innerWidth - width);
}

bubble.addEventListener("click", ({ target }) => {
  if (target.closest("[data-insist]")) insist();
  else if (target.closest("[data-dismiss]")) hideRefusal();
});
document.addEventListener("pointerdown", ({ target }) => bubble.contains(target) || hideRefusal());
document.addEventListener("input", hideRefusal);
document.addEventListener("scroll", place, true);
document.addEventListener("close", ({ target }) => !target.open && target.contains(bubble) && hideRefusal(), true);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !bubble.matches(":popover-open")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hideRefusal();
});
