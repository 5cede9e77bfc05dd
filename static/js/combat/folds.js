// A closed card is only a name and a line. Its body is fetched when it is opened, and again after every push while
// it stays open. So is a folded form that lists creatures. The morph keeps what was typed.

import { board, morph } from "./board.js";

const TIMEOUT = 8000;
const RETRY_DELAY = 1000;

const loading = new WeakMap();
const outdated = new WeakSet();

const bodyOf = (fold) => fold.querySelector(":scope > [data-body]");

async function fetchBody(body) {
  const address = `${body.closest("[data-folds]").dataset.folds}&${body.dataset.body}`;
  try {
    const reply = await fetch(address, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT) });
    if (reply.status >= 500) return null;
    return reply.ok ? await reply.text() : "";
  } catch {
    return null;
  }
}

async function fill(fold, body) {
  while (outdated.delete(fold) && fold.open && fold.isConnected) {
    const html = await fetchBody(body);
    if (html !== null) morph(body, html);
    else {
      if (!body.firstElementChild) morph(body, '<p class="why-not">Waiting for the server…</p>');
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
      outdated.add(fold);
    }
  }
}

/** Resolves once an open fold's body is current. One request at a time: what changes meanwhile comes with the next. */
function load(fold) {
  outdated.add(fold);
  if (!loading.has(fold)) loading.set(fold, fill(fold, bodyOf(fold)).finally(() => loading.delete(fold)));
  return loading.get(fold);
}

async function opened({ target: fold }) {
  const body = fold.open && bodyOf(fold);
  if (!body) return;
  body.setAttribute("aria-busy", "true");
  await load(fold);
  body.removeAttribute("aria-busy");
  fold.dispatchEvent(new CustomEvent("filled", { bubbles: true }));
}

const reloadOpen = () => board.querySelectorAll("details[open] > [data-body]").forEach((body) => load(body.parentElement));

document.addEventListener("toggle", opened, true);
board.addEventListener("pushed", reloadOpen);
