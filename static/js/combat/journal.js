// The journal beside the table: a search, and one entry at a time. Links between entries open in place.

import { morph } from "./board.js";

const TYPING_PAUSE = 150;

const page = document.getElementById("journal-page");
const search = document.getElementById("journal-search");
let asked = {};
let timer;

/** Without a query, it reads again what it last showed, which someone may have edited since. */
export async function loadJournal(query = asked) {
  const isNew = query !== asked;
  asked = query;
  const reply = await fetch(`${page.dataset.source}?${new URLSearchParams(query)}`, { redirect: "manual" }).catch(() => null);
  const html = reply?.ok ? await reply.text().catch(() => null) : null;
  if (query !== asked) return;
  if (isNew) page.replaceChildren();
  morph(page, html ?? '<p class="empty">The journal did not open. <button type="button" class="button" data-all-entries>Try again</button></p>');
  if (isNew && query.entry) page.querySelector("h3")?.focus();
}

search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => loadJournal({ q: search.value }), TYPING_PAUSE);
});

page.addEventListener("click", (event) => {
  if (event.target.closest("[data-all-entries]")) return loadJournal({ q: search.value });
  const address = event.target.closest("a:not([data-own-page])")?.getAttribute("href") ?? "";
  const [, entry] = address.match(`^${page.dataset.entries}(?!new/)([\\w-]+)/$`) ?? [];
  if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  loadJournal({ entry });
});

page.addEventListener("accepted", ({ target }) => target.querySelector("details")?.removeAttribute("open"));
document.addEventListener("visibilitychange", () => !document.hidden && page.offsetParent && loadJournal());
