// The tracker's picked rows. The first one's stat block is shown, and all of them are targets.

import { aside, board, morph, state } from "./board.js";
import { settled } from "./commands.js";
import { showStatBlock } from "./middle-column.js";
import { guessTargets, guessTargetsWith } from "./offers.js";

const statBlock = document.getElementById("stat-block");
let picks = [];
let following = true;
let loading = null;
let outdated = false;
let drawn = null;
let stopWaiting;

export const picked = () => picks;
export const order = () => [...board.querySelectorAll(".combatant")].map((row) => row.dataset.creature);
export const statBlockLoaded = () => loading;
export const rowOf = (id) => document.getElementById(`row-${id}`);

export function pick(ids, { follow = ids.length === 1 && ids[0] === state().turn } = {}) {
  const shown = picks[0];
  [picks, following] = [ids, follow];
  mark();
  rowOf(picks.at(-1))?.scrollIntoView({ block: "nearest" });
  if (picks[0] !== shown) load(follow === "now" ? turnPassed() : null);
  else guessTargets(statBlock);
}

export function step(direction, adding) {
  const ids = order();
  const next = ids.at((ids.indexOf(picks.at(-1)) + direction) % ids.length);
  if (!next) return;
  showStatBlock();
  if (!adding) pick([next]);
  else pick(next === picks.at(-2) ? picks.slice(0, -1) : [...picks.filter((id) => id !== next), next]);
  rowOf(next).querySelector(".pick").focus();
}

function mark() {
  for (const id of order()) rowOf(id).querySelector(".pick").setAttribute("aria-pressed", picks.includes(id));
}

// One request at a time: whatever changes meanwhile is fetched by the next.
function load(notBefore) {
  outdated = true;
  stopWaiting?.(null);
  loading ??= (async () => {
    await notBefore;
    while (outdated) {
      outdated = false;
      const id = picks[0] ?? "";
      const html = await (id && id === state().turn ? pushedStatBlock(id) : fetchStatBlock(id));
      if (html === null || html === drawn || id !== (picks[0] ?? "")) continue;
      if (!document.getElementById(`controls-${id}`)) statBlock.scrollTop = 0;
      morph(statBlock, (drawn = html));
    }
  })().finally(() => (loading = null));
}

// If it has yet to come, this waits for any reason to load again.
const pushedStatBlock = (id) => (aside.includes(`id="controls-${id}"`) ? aside : new Promise((wake) => (stopWaiting = wake)));

async function fetchStatBlock(id) {
  const reply = await fetch(`${statBlock.dataset.source}?creature=${id}`, { redirect: "manual" }).catch(() => null);
  return reply?.ok ? reply.text().catch(() => null) : null;
}

// The click's command is sent by a later listener. A stat block fetched before it lands would be out of date.
const turnPassed = () => new Promise((resolve) => setTimeout(resolve)).then(settled);

const isInUse = () => statBlock.querySelector(".power[open], .offer[open], :is(input, select, textarea):focus");

board.addEventListener("pushed", ({ detail: { before } }) => {
  const { turn } = state();
  const kept = picks.filter(rowOf);
  const follows = turn && turn !== before.turn && (following === "now" || (following && !isInUse()));
  picks = follows ? [turn] : kept.length ? kept : [turn || order()[0]].filter(Boolean);
  if (follows) following = true;
  if (follows) rowOf(turn).scrollIntoView({ block: "nearest" });
  mark();
  load();
});

board.addEventListener("aside", () => picks[0] === state().turn && load());

// Once the GM has done what they picked a creature for, the pick follows the turn again.
board.addEventListener("replied", () => (following ||= !document.querySelector("dialog[open]")));

board.addEventListener("click", (event) => {
  if (event.target.closest("#next-turn") && event.detail !== 2) {
    showStatBlock();
    return pick(state().turn && state().next ? [state().next] : picks, { follow: "now" });
  }
  const id = event.target.closest(".combatant")?.dataset.creature;
  if (!id) return;
  showStatBlock();
  const others = picks.filter((each) => each !== id);
  if (!event.shiftKey && !event.ctrlKey && !event.metaKey) pick([id]);
  else pick(picks.includes(id) && others.length ? others : [...others, id]);
});

guessTargetsWith(picked);
pick([state().turn || order()[0]].filter(Boolean), { follow: true });
