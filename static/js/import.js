// The import page. Files stay in the browser: each is sent for a preview, which comes back holding signed parcels
// of what was found. Importing sends the ticked parcels back, one at a time.
const page = document.getElementById("import");
const picker = page.querySelector("input[type=file]");
const cards = document.getElementById("import-files");
const button = document.getElementById("import-button");
const bar = document.getElementById("import-progress");
const status = document.getElementById("import-status");
const files = new WeakMap();
const OFFLINE = "The server did not answer. Check the connection and try again.";
let queue = Promise.resolve();
let busy = 0;

const part = (card, name) => card.querySelector(`[data-part=${name}]`);
const ticked = (root) => [...root.querySelectorAll("[data-choice]:checked:enabled")];
const parcelsOf = (choice) => [...choice.closest("[data-found]").querySelectorAll("[data-parcel]")];

function refresh() {
  button.hidden = !cards.querySelector("[data-choice]:enabled");
  button.disabled = busy > 0 || !ticked(cards).length;
}

function inTurn(job) {
  busy += 1;
  refresh();
  queue = queue.then(job).finally(() => {
    busy -= 1;
    refresh();
  });
}

async function post(url, body) {
  body.set("csrfmiddlewaretoken", page.dataset.csrf);
  const reply = await fetch(url, { method: "POST", body, redirect: "error" }).catch(() => null);
  if (!reply) throw new Error(OFFLINE);
  if (reply.ok) return reply;
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.message || `The server could not take that (error ${reply.status}). Reload and try again.`);
}

function report(card, message) {
  part(card, "error").textContent = message;
  part(card, "error").hidden = !message;
}

async function preview(card) {
  const file = files.get(card);
  const body = new FormData(card.querySelector("form") || undefined);
  body.set("file", file);
  body.set("card", card.id);
  body.set("character", page.dataset.character);
  part(card, "reading").hidden = false;
  report(card, "");
  try {
    if (file.size > Number(page.dataset.limit)) throw new Error(page.dataset.tooLarge);
    const html = await (await post(page.dataset.preview, body)).text();
    const focused = card.contains(document.activeElement) && document.activeElement.id;
    const answers = [...card.querySelectorAll("input[id]")].filter((box) => box.checked !== box.defaultChecked);
    part(card, "preview").innerHTML = html;
    for (const { id, checked } of answers) Object.assign(document.getElementById(id) ?? {}, { checked });
    if (focused) document.getElementById(focused)?.focus();
  } catch (error) {
    report(card, error.message);
    // What is listed was read with the former columns, so it must not be imported.
    card.querySelectorAll("[data-found]").forEach((found) => found.remove());
  }
  part(card, "reading").hidden = true;
}

function add(chosen) {
  status.textContent = "";
  for (const file of chosen) {
    const card = document.getElementById("import-card").content.firstElementChild.cloneNode(true);
    card.id = `file-${cards.children.length}`;
    part(card, "name").textContent = file.name;
    files.set(card, file);
    cards.append(card);
    inTurn(() => preview(card));
  }
  inTurn(nameTheUnread);
}

// Among a dozen cards, the one that went wrong is easily out of sight.
function nameTheUnread() {
  const unread = [...cards.children].filter((card) => !card.querySelector("[data-found]"));
  const names = unread.map((card) => files.get(card).name).join(", ");
  status.textContent = unread.length ? `Nothing to import from ${names}. The reason is under its name.` : "";
}

function summary(totals) {
  const sentences = Object.entries(totals).map(([kind, counts]) => {
    const parts = Object.entries(counts).filter(([, count]) => count);
    const words = parts.map(([verb, count]) => `${count.toLocaleString("en")} ${verb}`).join(", ");
    return `${kind[0].toUpperCase()}${kind.slice(1)}: ${words}.`;
  });
  return sentences.join(" ") || "Nothing was imported.";
}

async function storeChoice(choice, totals) {
  const found = choice.closest("[data-found]");
  const clashes = [...found.querySelectorAll("[data-clash]")];
  const answers = clashes.map((clash) => [clash.dataset.clash, clash.querySelector(":checked").value]);
  for (const parcel of parcelsOf(choice)) {
    const body = new URLSearchParams([["parcel", parcel.dataset.parcel], ...answers]);
    const { kind, added, updated } = await (await post(page.dataset.store, body)).json();
    totals[kind] ??= { added: 0, updated: 0 };
    totals[kind].added += added;
    totals[kind].updated += updated;
    bar.value += added + updated;
    status.textContent = `Imported ${bar.value.toLocaleString("en")} of ${bar.max.toLocaleString("en")}…`;
    parcel.remove();
  }
  for (const control of found.querySelectorAll("input, select, button")) control.disabled = true;
  part(found, "done").hidden = false;
}

async function listRecent() {
  const reply = await fetch(page.dataset.recent, { redirect: "error" }).catch(() => null);
  if (reply?.ok) document.getElementById("import-recent").innerHTML = await reply.text();
}

async function importTicked() {
  const choices = ticked(cards);
  const totals = {};
  let failed = false;
  bar.max = choices.flatMap(parcelsOf).reduce((sum, parcel) => sum + Number(parcel.dataset.count), 0);
  bar.value = 0;
  bar.hidden = false;
  for (const card of cards.children) if (ticked(card).length) report(card, "");
  for (const choice of choices) {
    await storeChoice(choice, totals).catch((error) => {
      failed = true;
      report(choice.closest("#import-files > *"), error.message);
    });
  }
  bar.hidden = true;
  status.textContent = summary(totals) + (failed ? " Some of it was not imported: see the message above." : "");
  for (const link of page.querySelectorAll("[data-see]")) link.hidden &&= !(link.dataset.see in totals);
  status.focus();
  await listRecent();
}

picker.addEventListener("change", () => {
  add([...picker.files]);
  picker.value = "";
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  page.classList.add("is-dropping");
});
document.addEventListener("dragleave", () => page.classList.remove("is-dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  page.classList.remove("is-dropping");
  add([...event.dataTransfer.files]);
});
cards.addEventListener("change", ({ target }) => {
  const card = target.closest("#import-files > *");
  if (target.form) inTurn(() => preview(card).then(nameTheUnread));
  else refresh();
});
cards.addEventListener("click", ({ target }) => {
  const side = target.dataset.chooseAll;
  if (side) for (const radio of target.closest("details").querySelectorAll(`[value=${side}]`)) radio.checked = true;
});
button.addEventListener("click", () => inTurn(importTicked));
// Leaving would stop the import part of the way through.
addEventListener("beforeunload", (event) => {
  if (bar.hidden) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only for this.
});
