// Sends any button or form that has `data-command`: in order, once each, and never in a later turn.
// One that also has `data-action` goes to that address.

import { board, reached, state } from "./board.js";
import { hideRefusal, showRefusal } from "./refusal.js";

const TIMEOUT = 8000;
const RETRY_DELAY = 1000;
const SLOW = 700;
const PASSING_TROUBLE = [502, 503, 504];

const sending = document.getElementById("sending");
let queue = Promise.resolve();
let waiting = 0;
let myLastMove = null;
let refusedSoFar = "";

/** Whether the server is keeping a tap waiting, and how many sends have failed on this page. */
export const line = { isSlow: false, failures: 0 };

/** Resolves once everything sent so far is on the board. */
export const settled = () => queue;

export function send(source, fields, tapped = source) {
  const dialog = source.closest("dialog:not([data-stays-open])");
  if (source.hasAttribute("aria-busy") && !dialog) return;
  const body = new URLSearchParams(fields);
  body.set("key", newKey());
  const [turnsAtTap, moveAtTap] = [state().turns, myLastMove];
  hideRefusal();
  refusedSoFar = "";
  // Closed at once, so that the next key goes to the tracker. A refusal opens it again.
  dialog?.close();
  source.setAttribute("aria-busy", "true");
  board.dispatchEvent(new CustomEvent("sent"));
  waiting += 1;
  const slow = setTimeout(() => {
    line.isSlow = true;
    sending.textContent = "Sending…";
  }, SLOW);
  queue = queue
    .then(async () => {
      // A GM who presses `n` and types on means the new turn, whether or not the board showed it yet.
      body.set("during", myLastMove === moveAtTap ? turnsAtTap : myLastMove.turns);
      const { reply, html } = await post(source.dataset.action ?? board.dataset.commands, body);
      if (reply.type === "opaqueredirect") return location.reload();
      if (!reply.ok) {
        if (dialog?.isConnected && !dialog.open) dialog.showModal();
        const ours = reply.headers.has("Turnwright-Refusal");
        // Taps that waited together are refused one after another, and each reason must stay in view.
        const earlier = refusedSoFar;
        if (ours) refusedSoFar += html.match(/<p>.*?<\/p>/s)[0];
        const insist = () => send(source, [...fields, ["insist", "on"]], tapped);
        const cameLate = reply.headers.get("Turnwright-Refusal") === "stale";
        if (cameLate) source.dispatchEvent(new CustomEvent("outdated", { bubbles: true }));
        return showRefusal(tapped, ours ? earlier + html : "", insist, cameLate);
      }
      if (!dialog) source.dispatchEvent(new CustomEvent("accepted", { bubbles: true }));
      await reached(Number(reply.headers.get("Turnwright-Revision")));
      const beganTurn = reply.headers.has("Turnwright-New-Turn");
      if (source.id === "next-turn") myLastMove = { turns: state().turns };
      board.dispatchEvent(new CustomEvent("replied", { detail: { html, beganTurn } }));
    })
    .catch(reportError)
    .finally(() => {
      clearTimeout(slow);
      source.removeAttribute("aria-busy");
      if (--waiting > 0) return;
      line.isSlow = false;
      sending.textContent = "";
    });
}

// The key makes a repeat harmless, so a tap is sent until the server answers.
async function post(address, body) {
  const headers = { "X-CSRFToken": board.dataset.token };
  for (;;) {
    try {
      const request = { method: "POST", body, headers, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT) };
      const reply = await fetch(address, request);
      if (!PASSING_TROUBLE.includes(reply.status)) return { reply, html: await reply.text() };
    } catch {
      // No answer is passing trouble too.
    }
    sending.textContent = "Not sent yet. Trying again…";
    line.isSlow = true;
    line.failures += 1;
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
  }
}

// `crypto.randomUUID` is missing on plain http, which is how phones reach a laptop.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-command], form[data-command] button:not([type=button])");
  if (!button) return;
  const isDoubleTap = event.detail === 2 && !button.closest(".gauge");
  if (isDoubleTap) event.preventDefault();
  else if (button.dataset.command) send(button, [["command", button.dataset.command]]);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  const fields = [["command", form.dataset.command], ...new FormData(form)];
  if (event.submitter?.name) fields.push([event.submitter.name, event.submitter.value]);
  send(form, fields, event.submitter ?? form);
});
