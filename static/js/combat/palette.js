// Searches every button and form that is on the tracker, folded away or not.

import { openDialog } from "./dialogs.js";
import { showStatBlock } from "./middle-column.js";
import { statBlockLoaded } from "./picking.js";

const MOST_SHOWN = 10;

const dialog = document.getElementById("palette");
const input = dialog.querySelector("input");
const list = dialog.querySelector("ul");
let found = [];
let current = 0;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function search() {
  const typed = fold(input.value).trim();
  const name = (element) => fold(element.dataset.palette);
  const rank = (element) => (name(element) === typed ? 0 : name(element).startsWith(typed) ? 1 : 2);
  found = [...document.querySelectorAll("[data-palette]")]
    .filter((element) => !element.closest("details:not([open]) > [data-body]"))
    .filter((element) => typed.split(/\s+/).every((word) => name(element).includes(word)))
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, MOST_SHOWN);
  list.replaceChildren(...found.map(option));
  highlight(0);
}

function option(element, index) {
  const item = Object.assign(document.createElement("li"), { id: `palette-${index}` });
  item.setAttribute("role", "option");
  const hint = document.createElement(element.dataset.key ? "kbd" : "small");
  hint.textContent = element.dataset.key ?? element.closest(".controls")?.getAttribute("aria-label") ?? "";
  item.append(element.dataset.palette, hint);
  item.addEventListener("click", () => run(element));
  return item;
}

function highlight(index) {
  current = found.length && (index + found.length) % found.length;
  [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === current));
  input.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
  input.setAttribute("aria-expanded", found.length > 0);
}

function run(element) {
  dialog.close();
  if (element.closest("#stat-block")) showStatBlock();
  if (element.matches("details")) return enterFetched(element);
  if (!element.matches("form")) return element.click();
  if (element.closest("dialog")) openDialog(element.closest("dialog").id);
  enter(element);
}

function enterFetched(fold) {
  const enterForm = () => enter(fold.querySelector("form") ?? fold);
  if (!fold.open) fold.addEventListener("filled", enterForm, { once: true });
  enterForm();
}

/** Unfolds a form and puts the cursor in its first box. */
export function enter(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const boxes = [...element.querySelectorAll("input:not([type=hidden]), select:not([name=roll_is]), textarea")];
  const first = boxes.find((box) => !box.closest(".situations")) ?? element.querySelector("button");
  first?.focus();
  element.scrollIntoView({ block: "nearest" });
}

dialog.addEventListener("opening", () => {
  input.value = "";
  search();
});
input.addEventListener("input", search);
input.addEventListener("keydown", async (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (direction || event.key === "Enter") event.preventDefault();
  if (direction) highlight(current + direction);
  if (event.key !== "Enter") return;
  // Waiting would lose the next keys, so only a search that the coming stat block could answer waits for it.
  const isTheTables = found[0] && !found[0].closest("#stat-block");
  if (!current && !isTheTables) {
    if (statBlockLoaded()) await statBlockLoaded();
    search();
  }
  if (found[current]) run(found[current]);
});
