// What any offer's form does before it is sent: steppers, odds, the roll box, and guessing the target.

import { updateExtras } from "./extras.js";
import { prefer, preference } from "../preferences.js";
import { updateGrid } from "./grid.js";

const lastTarget = new Map();
let picked = () => [];

/** Lets the tracker offer its picked rows as targets. */
export const guessTargetsWith = (source) => (picked = source);

const actorOf = (element) => element.closest("[data-actor]")?.dataset.actor;
const ticked = (group) => [...group.querySelectorAll(":checked")];

function showOdds(odds) {
  const by = odds.dataset.oddsBy;
  const inputs = [...(odds.closest("form")?.elements ?? [])].filter(({ name }) => by && name.endsWith(`:${by}`));
  const chosen = new Map();
  for (const input of inputs) {
    const isChip = ["checkbox", "radio"].includes(input.type);
    if (input.type === "hidden") continue;
    if (input.name.startsWith("check:")) chosen.set(String(input.checked), "");
    else if (!isChip || input.checked) chosen.set(input.value, isChip ? input.parentElement.textContent : "");
  }
  for (const forecast of odds.children) {
    const when = forecast.dataset.when;
    forecast.toggleAttribute("data-shown", when === "" || chosen.has(when));
    forecast.dataset.name = chosen.get(when) ?? "";
  }
}

function showPromise(form) {
  const chosen = (name) => form.querySelector(`[name="text:${name}"]:checked`)?.value;
  const targets = [...form.querySelectorAll('[name$=":targets"]:checked')].map(({ value }) => value);
  for (const promise of form.closest(".power")?.querySelectorAll(".applies > *") ?? []) {
    const isChosen = ["choice", "slot"].every((name) => !promise.dataset[name] || promise.dataset[name] === chosen(name));
    promise.toggleAttribute("data-shown", isChosen && (!promise.dataset.against || targets.includes(promise.dataset.against)));
  }
}

function refresh(root) {
  for (const place of root.querySelectorAll("[data-grid]")) if (!place.closest("details:not([open])")) updateGrid(place);
  for (const form of [root, ...root.querySelectorAll("form")]) {
    if (!form.matches?.(".offer-form")) continue;
    updateExtras(form);
    showPromise(form);
  }
  root.querySelectorAll(".odds").forEach(showOdds);
  const rollIs = preference("roll-is") ?? "die";
  for (const select of root.querySelectorAll("[name=roll_is]")) if (select.value !== rollIs) select.value = rollIs;
}

export function guessTargets(root) {
  for (const group of root.querySelectorAll("fieldset[data-aim=enemies]")) {
    if (ticked(group).length && !group.hasAttribute("data-guess")) continue;
    const actor = actorOf(group);
    const others = picked().filter((id) => id !== actor);
    const usual = [...group.querySelectorAll(":scope > .chip input")];
    // Where several can be ticked, the last target is no guess: a tap on another would hit both.
    const last = usual[0]?.type === "radio" ? lastTarget.get(actor) : undefined;
    const guess = others.length ? others : [usual.length === 1 ? usual[0].value : last];
    for (const input of group.querySelectorAll(".chip input")) input.checked = guess.includes(input.value);
    if (group.querySelector(".others :checked")) group.querySelector(".others").open = true;
    group.toggleAttribute("data-guess", true);
  }
  refresh(root);
}

document.addEventListener("input", ({ target }) => {
  if (target.name === "roll_is") {
    prefer("roll-is", target.value);
    return refresh(document);
  }
  target.closest("[data-guess]")?.removeAttribute("data-guess");
  if (target.form) refresh(target.form);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("accepted", ({ target: form }) => {
  if (!form.matches(".offer-form")) return;
  const targets = form.querySelectorAll("[data-aim=enemies] :checked");
  if (targets.length === 1) lastTarget.set(actorOf(form), targets[0].value);
  form.reset();
  refresh(form);
  const fold = form.closest("details.power, details.offer");
  if (fold?.contains(document.activeElement)) fold.firstElementChild.focus({ preventScroll: true });
  fold?.removeAttribute("open");
});

function unfolded({ target }) {
  if (!target.matches(".power[open], .offer[open], .panel[open]")) return;
  guessTargets(target);
  if (target.matches(":focus-within, :hover")) target.scrollIntoView({ block: "nearest" });
}

document.addEventListener("toggle", unfolded, true);
document.addEventListener("filled", unfolded);
document.addEventListener("drawn", ({ target }) => refresh(target.closest("[data-command]") ?? target));
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => refresh(ctx.target));
refresh(document);
