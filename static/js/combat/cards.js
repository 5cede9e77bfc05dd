// A creature's list of cards: searching it, and starring a card.

import { board } from "./board.js";
import { showRefusal } from "./refusal.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
const openedBySearch = new WeakSet();

function filter(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const controls = box.closest(".controls");
  controls.toggleAttribute("data-searching", words.length > 0);
  for (const group of controls.querySelectorAll(".powers")) {
    for (const card of group.querySelectorAll(".in-hand")) {
      const text = plain(card.querySelector("summary").textContent);
      card.toggleAttribute("data-unmatched", !words.every((word) => text.includes(word)));
    }
    group.toggleAttribute("data-unmatched", !group.querySelector(".in-hand:not([data-unmatched])"));
    if (words.length && !group.open) openedBySearch.add(group);
    if (openedBySearch.has(group)) group.open = words.length > 0;
    if (!words.length) openedBySearch.delete(group);
  }
}

async function star(button) {
  const { stars, actor } = button.closest(".controls").dataset;
  const body = new URLSearchParams({ actor, card: button.dataset.star });
  if (button.hasAttribute("data-adds")) body.set("starred", "on");
  button.setAttribute("aria-busy", "true");
  const request = { method: "POST", body, headers: { "X-CSRFToken": board.dataset.token }, redirect: "manual" };
  const reply = await fetch(stars, request).catch(() => null);
  button.removeAttribute("aria-busy");
  if (!reply?.ok) showRefusal(button, "");
}

document.addEventListener("input", ({ target }) => target.matches(".card-search") && filter(target));
board.addEventListener("pushed", () => board.querySelectorAll("[data-searching] .card-search").forEach(filter));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-star]");
  if (button) star(button);
});
