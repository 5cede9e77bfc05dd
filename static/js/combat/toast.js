// Tells a player what their tap did, what has just hit them, and what they missed while the phone slept.

import { board, revision } from "./board.js";
import { hideOldRefusal } from "./refusal.js";

const LASTS = 6000;

const toast = document.getElementById("toast");
const isWaitingToBeRead = () => toast.querySelector(".meanwhile");
const myHealth = () => [...board.querySelectorAll(".vitals .hp")].map((each) => each.textContent).join();
let timer;
let health = myHealth();

function showBriefly(html) {
  if (isWaitingToBeRead()) return;
  clearTimeout(timer);
  toast.innerHTML = html.trim();
  // What is left to the table stays until the next tap.
  if (!toast.querySelector(".event-reminder")) timer = setTimeout(() => toast.replaceChildren(), LASTS);
}

async function tellWhatWasMissed(since) {
  const reply = await fetch(`${toast.dataset.meanwhile}?since=${since}`, { redirect: "manual" }).catch(() => null);
  if (reply?.status !== 200) return;
  const html = await reply.text();
  clearTimeout(timer);
  toast.innerHTML = html;
  hideOldRefusal();
}

function latestLine() {
  const lines = board.querySelectorAll("#log > li:first-child > div > p:not(.announced, .event-turn, .event-round)");
  return lines.length ? `<div>${[...lines].slice(0, 4).map((line) => line.outerHTML).join("")}</div>` : "";
}

function keepClear() {
  toast.classList.toggle("above-endings", Boolean(document.getElementById("other-endings")));
  toast.classList.toggle("over-a-pane", Boolean(board.querySelector(".pane[open]")));
}

keepClear();
board.addEventListener("toggle", keepClear, true);
board.addEventListener("pushed", keepClear);
board.addEventListener("pushed", ({ detail: { before, afterGap } }) => {
  if (afterGap && revision() > Number(before.revision)) tellWhatWasMissed(before.revision);
  else if (myHealth() !== health) showBriefly(latestLine());
  health = myHealth();
});
board.addEventListener("replied", ({ detail }) => showBriefly(detail.html));
board.addEventListener("click", () => isWaitingToBeRead() || toast.replaceChildren());
toast.addEventListener("click", () => toast.replaceChildren());
