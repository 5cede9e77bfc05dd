// Keeps the board current. The server pushes it after every change, and htmx morphs the page to match.
// A stream begins with the whole board. After that, a part that has not changed comes as an empty `data-unchanged` stub.

const SILENCE_LIMIT = 40_000;
const RETRY_DELAY = 1000;
const BANNER_DELAY = 1500;

export const board = document.getElementById("board");
export const state = () => document.getElementById("state").dataset;
export const revision = () => Number(state().revision);

// These attributes hold what this browser's user is doing, which the server knows nothing of.
htmx.config.morphIgnore.push("aria-pressed", "aria-busy", "data-shown", "data-name", "data-guess");

let morphInto;
htmx.registerExtension("board", {
  init: (api) => (morphInto = api.morph),
  htmx_before_morph_node: (_, { oldNode, newNode }) => {
    // A tick belongs to the choice, not to its place in the list.
    if (oldNode.checked && oldNode.value !== newNode.value) oldNode.checked = newNode.checked;
    return !newNode.hasAttribute("data-unchanged");
  },
});

const banner = document.getElementById("offline");
let source, retry, bannerTimer;
let lastHeard = Date.now();

// `htmx.swap` would then search all of the target several times, which costs more than the morph.
export function morph(target, html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  const needsHtmx = parsed.content.querySelector("[hx-get], [hx-post]");
  morphInto(target, parsed.content, true);
  if (needsHtmx) htmx.process(target);
  target.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
}

/** Resolves once the board shows that revision. A stream that is late is taken for dead. */
export function reached(wanted) {
  return new Promise((resolve) => {
    const late = setTimeout(connect, 2500);
    const check = () => {
      if (revision() < wanted) return;
      clearTimeout(late);
      board.removeEventListener("pushed", check);
      resolve();
    };
    board.addEventListener("pushed", check);
    check();
  });
}

function connect() {
  disconnect();
  let first = true;
  lastHeard = Date.now();
  source = new EventSource(board.dataset.stream);
  source.addEventListener("ping", () => (lastHeard = Date.now()));
  source.addEventListener("error", lost);
  source.addEventListener("message", ({ data }) => {
    const afterGap = first;
    first = false;
    lastHeard = Date.now();
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    draw(data, afterGap);
  });
}

function draw(html, afterGap) {
  const before = { ...state() };
  morph(board, html);
  // A stub found nothing to stand for, so start again from a whole board.
  if (board.querySelector("[data-unchanged]")) connect();
  board.dispatchEvent(new CustomEvent("pushed", { detail: { before, afterGap } }));
}

function disconnect() {
  clearTimeout(retry);
  source?.close();
}

function lost() {
  // The browser gives up by itself only when the server answered with something that is not a stream.
  if (source.readyState === EventSource.CLOSED) reloadIfShutOut();
  disconnect();
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_DELAY);
  retry = setTimeout(connect, RETRY_DELAY);
}

async function reloadIfShutOut() {
  const reply = await fetch(board.dataset.stream, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (reply?.type === "opaqueredirect" || reply?.status === 404) location.reload();
}

// A sleeping phone's connection dies without a word, so waking always starts a new one.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
setInterval(() => !document.hidden && Date.now() - lastHeard > SILENCE_LIMIT && lost(), 5000);
connect();
