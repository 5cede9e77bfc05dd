// Keeps the board current. The server pushes it after every change, and htmx morphs the page to match.
// A stream begins with the whole board. After that come only the elements that changed, each found by its id.
// Within those, an empty `data-unchanged` stub stands for an element that the page already has.

const SILENCE_LIMIT = 40_000;
const RETRY_DELAY = 1000;
const BANNER_DELAY = 1500;

export const board = document.getElementById("board");
export const state = () => document.getElementById("state").dataset;
export const revision = () => Number(state().revision);

// These attributes hold what this browser's user is doing, which the server knows nothing of.
htmx.config.morphIgnore.push("aria-pressed", "aria-busy", "data-shown", "data-name", "data-guess", "data-by-hand", "data-searching", "data-unmatched");

const isBeingTypedIn = (node) => node.value !== node.defaultValue && node.matches("#board dialog[open] :is(textarea, input:not([type]))");

let morphInto;
htmx.registerExtension("board", {
  init: (api) => (morphInto = api.morph),
  htmx_before_morph_node: (_, { oldNode, newNode }) => {
    // A tick belongs to the choice, not to its place in the list.
    if (oldNode.checked && oldNode.value !== newNode.value) oldNode.checked = newNode.checked;
    // htmx would wipe a box whose default has changed.
    if (isBeingTypedIn(oldNode) && oldNode.name === newNode.name) oldNode.defaultValue = newNode.defaultValue;
    // Only a fold that was there before stays as its reader left it.
    if (newNode.localName === "details" && oldNode.id !== newNode.id) oldNode.open = newNode.open;
    return !newNode.hasAttribute("data-unchanged");
  },
});

const banner = document.getElementById("offline");
let source, retry, bannerTimer;
let lastHeard = Date.now();
let awaited = 0;
const showsTracker = () => board.querySelector("#toolbar") !== null;
const openedAsTracker = showsTracker();

/** The acting creature's stat block, which the tracker's stream sends just after the board. */
export let aside = "";

function parse(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  return parsed.content;
}

// `htmx.swap` would then search all of the target several times, which costs more than the morph.
function morphTo(target, content, insideOnly) {
  const needsHtmx = content.querySelector("[hx-get], [hx-post]");
  const focused = document.activeElement;
  morphInto(target, content, insideOnly);
  // In most browsers an element loses the focus when it is moved.
  if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  if (needsHtmx) htmx.process(target);
  target.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
}

export const morph = (target, html) => morphTo(target, parse(html), true);

function patch(html) {
  for (const element of [...parse(html).children]) {
    const target = element.id ? document.getElementById(element.id) : board;
    if (!target) return connect();
    const content = element.ownerDocument.createDocumentFragment();
    content.append(...(element.id ? [element] : element.childNodes));
    morphTo(target, content, !element.id);
  }
  // A stub found nothing to stand for, so start again from a whole board.
  if (board.querySelector("[data-unchanged]")) connect();
}

/** Resolves once the board shows that revision. A stream that is late is taken for dead. */
export function reached(wanted) {
  return new Promise((resolve) => {
    const late = setTimeout(connect, 2500);
    awaited += 1;
    const check = () => {
      if (revision() < wanted) return;
      clearTimeout(late);
      board.removeEventListener("pushed", check);
      awaited -= 1;
      if (!isNeeded()) disconnect();
      resolve();
    };
    board.addEventListener("pushed", check);
    check();
  });
}

// A browser opens six connections to a server at most, so tabs that nobody sees would leave none for commands.
const isNeeded = () => !document.hidden || awaited > 0;

function connect() {
  disconnect();
  if (!isNeeded()) return;
  let first = true;
  lastHeard = Date.now();
  source = new EventSource(board.dataset.stream);
  source.addEventListener("ping", () => (lastHeard = Date.now()));
  source.addEventListener("error", lost);
  source.addEventListener("aside", ({ data }) => {
    aside = data;
    board.dispatchEvent(new CustomEvent("aside"));
  });
  const draw = (change) => {
    const [before, afterGap] = [{ ...state() }, first];
    first = false;
    lastHeard = Date.now();
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    change();
    // Someone who was just made a GM, or a player, needs the other page around their new board.
    if (showsTracker() !== openedAsTracker) return location.reload();
    board.dispatchEvent(new CustomEvent("pushed", { detail: { before, afterGap } }));
  };
  source.addEventListener("message", ({ data }) => draw(() => morph(board, data)));
  source.addEventListener("parts", ({ data }) => draw(() => patch(data)));
}

function disconnect() {
  clearTimeout(retry);
  source?.close();
}

function lost() {
  // The browser gives up by itself only when the server answered with something that is not a stream.
  if (source?.readyState === EventSource.CLOSED) reloadIfShutOut();
  disconnect();
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_DELAY);
  retry = setTimeout(connect, RETRY_DELAY);
}

async function reloadIfShutOut() {
  const reply = await fetch(board.dataset.stream, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (reply?.type === "opaqueredirect" || reply?.status === 404) location.reload();
}

// A sleeping phone's connection dies without a word, so waking always starts a new one.
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
setInterval(() => !document.hidden && Date.now() - lastHeard > SILENCE_LIMIT && lost(), 5000);
connect();
