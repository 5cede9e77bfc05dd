// Sends the whole draft after each change, and morphs in the sentences, the faults and the pretend table that come back.

import "./combat/offers.js";

const TYPING_PAUSE = 350;

const bench = document.getElementById("bench");
const editor = () => document.getElementById("editor");
const draft = () => new URLSearchParams(new FormData(editor()));

let queue = Promise.resolve();
let edits = 0;
let shown = 0;
let rearranging = false;
let pause;
let beforeRemoval;
let saving = false;
let unsaved = Boolean(editor().dataset.focus);

function send(extra = {}, fields = draft) {
  const unreachable = document.getElementById("unreachable");
  const onlyTyping = fields === draft && !extra.do && !extra.pressed;
  clearTimeout(pause);
  queue = queue
    .then(async () => {
      if (onlyTyping && shown === edits) return;
      await exchange(extra, fields);
      unreachable.hidden = true;
    })
    .catch(() => (unreachable.hidden = false));
  return queue;
}

// Parts are known by their place, so a second order must wait to see what the first has moved.
async function rearrange(button) {
  if (rearranging) return;
  rearranging = true;
  unsaved ||= !button.value.startsWith("menu ");
  button.setAttribute("aria-busy", "true");
  await send({ do: button.value });
  button.removeAttribute("aria-busy");
  rearranging = false;
}

// The server keeps nothing, so a reply that typing has overtaken is dropped and asked for again.
async function exchange(extra, fields) {
  let text, sent;
  do {
    sent = edits;
    if (/^(remove |forget$)/.test(extra.do)) beforeRemoval = draft();
    const body = new URLSearchParams([...fields(), ...Object.entries(extra)]);
    const reply = await fetch(location.href, { method: "POST", body, headers: { "HX-Request": "true" }, redirect: "error" });
    if (!reply.ok) throw new Error(reply.statusText);
    text = await reply.text();
  } while (sent !== edits);
  shown = sent;
  await htmx.swap({ text, target: bench, sourceElement: bench, swap: "innerMorph settle:0" });
  showWhatWasSent(Boolean(extra.do) || fields !== draft);
  moveFocus(editor().dataset.focus);
  const played = extra.pressed || extra.do?.startsWith("move ");
  if (played) bench.querySelector("#pretend-log .error, #latest-step")?.scrollIntoView({ block: "nearest" });
}

// A morph changes attributes, which a box that someone has touched no longer follows.
function showWhatWasSent(mayHaveMoved) {
  for (const option of editor().querySelectorAll("option[selected]")) option.selected = true;
  for (const box of editor().querySelectorAll("input, textarea")) {
    if (box.value !== box.defaultValue && (mayHaveMoved || box !== document.activeElement)) box.value = box.defaultValue;
  }
}

function moveFocus(place) {
  const part = place && document.getElementById(place);
  if (!part) return;
  const within = (part.matches(".group") && document.getElementById(`${place}-end`)) || part;
  const box = within.querySelector("input, select, textarea") ?? within.querySelector("button") ?? within;
  box.focus();
  (part.closest(".menu") ?? part.querySelector(".menu"))?.scrollIntoView({ block: "nearest" });
  box.scrollIntoView({ block: "nearest" });
  box.select?.();
}

bench.addEventListener("input", ({ target }) => {
  if (target.form !== editor()) return;
  edits += 1;
  unsaved = true;
  saving = false;
  clearTimeout(pause);
  pause = setTimeout(send, target.matches("select, [type=checkbox]") ? 0 : TYPING_PAUSE);
});

bench.addEventListener("keydown", (event) => {
  // Enter would press the form's first button, which removes something.
  if (event.key === "Enter" && event.target.matches("input") && event.target.form === editor()) event.preventDefault();
  const menu = event.key === "Escape" && event.target.closest(".menu");
  if (menu) document.getElementById(menu.id.replace(/menu$/, "opener"))?.click();
});

bench.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.value === "save") {
    // A double click would write a new rule twice.
    if (saving) event.preventDefault();
    clearTimeout(pause);
    saving = true;
    return;
  }
  event.preventDefault();
  if (form === editor()) return form.contains(submitter) ? rearrange(submitter) : send({ do: submitter.value });
  const fields = [["command", form.dataset.command], ...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  send({ pressed: new URLSearchParams(fields) });
  form.reset();
});

bench.addEventListener("click", (event) => {
  const { command, place } = event.target.closest("button, a")?.dataset ?? {};
  if (command) send({ pressed: new URLSearchParams({ command }) });
  if (event.target.closest("#put-back") && event.detail < 2) send({}, () => beforeRemoval);
  if (place) {
    event.preventDefault();
    document.getElementById(place)?.closest("details")?.setAttribute("open", "");
    moveFocus(place);
  }
});

window.addEventListener("beforeunload", (event) => unsaved && !saving && event.preventDefault());
window.addEventListener("pageshow", () => (saving = false));
moveFocus(editor().dataset.focus);
