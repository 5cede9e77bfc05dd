// Opens and closes dialogs. One that lists creatures copies them from the board as it opens.

import { morph } from "./board.js";

const copyInto = (place) => place.replaceChildren(document.getElementById(place.dataset.copy).content.cloneNode(true));

export function openDialog(id, opener) {
  const dialog = document.getElementById(id);
  document.querySelector("dialog[open]")?.close();
  dialog.querySelectorAll("[data-copy]").forEach(copyInto);
  for (const form of dialog.querySelectorAll("form")) form.reset();
  for (const fold of dialog.querySelectorAll("details.offer")) fold.open = false;
  dialog.dispatchEvent(new CustomEvent("opening", { bubbles: true, detail: { opener } }));
  dialog.showModal();
  dialog.querySelector("[autofocus]")?.dispatchEvent(new Event("opened"));
}

/** Ticks these targets, and makes that creature the source. */
export function aim(dialog, targets, source) {
  for (const input of dialog.querySelectorAll("[data-copy=targets] input")) input.checked = targets.includes(input.value);
  for (const select of dialog.querySelectorAll("[data-copy=sources]")) select.value = source;
  dialog.querySelector("form")?.dispatchEvent(new Event("change", { bubbles: true }));
}

async function fetchDialog(address) {
  const dialog = document.getElementById("fetched");
  const reply = await fetch(address).catch(() => null);
  const trouble = '<h2 id="fetched-title">That did not open</h2><button class="button" data-closes>Close</button>';
  dialog.replaceChildren();
  morph(dialog, reply?.ok && !reply.redirected ? await reply.text() : trouble);
  openDialog(dialog.id);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-opens], [data-fetches], [data-closes]");
  if (!button) return;
  if (button.dataset.opens) openDialog(button.dataset.opens, button);
  else if (button.dataset.fetches) fetchDialog(button.dataset.fetches);
  else button.closest("dialog").close();
});

// The refusal has said what someone else saved, so sending the form again overwrites it knowingly.
document.addEventListener("outdated", ({ target }) => target.querySelectorAll("[data-guard]").forEach(copyInto));

// The heading names the targets, so that nobody has to look for the ticks.
document.addEventListener("change", ({ target }) => {
  const dialog = target.closest("dialog");
  const names = [...(dialog?.querySelectorAll("[data-copy=targets] :checked") ?? [])].map((box) => box.parentElement.textContent);
  dialog?.querySelector(".aimed")?.replaceChildren(names.join(", "));
});

// With several targets, each takes full, half or no damage.
document.getElementById("damage").addEventListener("change", ({ currentTarget: dialog, target }) => {
  if (target.closest(".share") || target.name === "amount") return;
  const before = new FormData(dialog.querySelector("form"));
  const targets = [...dialog.querySelectorAll("[data-copy=targets] :checked")];
  const rows = targets.map((chosen) => {
    const row = document.getElementById("share").content.cloneNode(true);
    row.querySelector("legend").textContent = chosen.parentElement.textContent;
    for (const input of row.querySelectorAll("input")) {
      input.name = `text:shares.${chosen.value}`;
      input.checked = input.value === (before.get(input.name) ?? "full");
    }
    return row;
  });
  dialog.querySelector("[data-shares]").replaceChildren(...(rows.length > 1 ? rows : []));
});
