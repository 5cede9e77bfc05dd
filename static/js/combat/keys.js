// The tracker's keys. A button with `data-key` is pressed by that key, and the rest are listed here.

import { prefer, preference } from "../preferences.js";
import { state } from "./board.js";
import { showStatBlock } from "./middle-column.js";
import { nudge } from "./ordering.js";
import { enter } from "./palette.js";
import { pick, statBlockLoaded, step } from "./picking.js";
import { pressInTurn } from "./turn-buttons.js";

const TYPING = "input:not([type=checkbox], [type=radio]), select, textarea";

const find = (selector) => document.querySelector(selector);

const actions = {
  n: () => pressInTurn("next-turn"),
  j: (event) => step(1, event.shiftKey),
  k: (event) => step(-1, event.shiftKey),
  t: () => state().turn && pick([state().turn]),
  p: () => find(".prompt") && enter(find(".prompt")),
  "[": () => nudge(-1),
  "]": () => nudge(1),
  async s() {
    showStatBlock();
    await statBlockLoaded();
    (find("#stat-block .powers[open] .power > summary") ?? find("#stat-block")).focus();
  },
};

document.addEventListener("keydown", (event) => {
  if (find("dialog[open]")) return;
  if (event.target.matches(TYPING)) return event.key === "Escape" && event.target.blur();
  const key = event.key.toLowerCase();
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  let action = Object.hasOwn(actions, key) ? actions[key] : button && (() => button.click());
  if (isChord) action = key === "z" && !event.altKey && !event.shiftKey && (() => pressInTurn("undo"));
  else if (preference("keys-off")) return;
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || "jk".includes(key)) action(event);
});

const wanted = find("#single-keys");
wanted.checked = !preference("keys-off");
wanted.addEventListener("change", () => prefer("keys-off", wanted.checked ? "" : "yes"));
