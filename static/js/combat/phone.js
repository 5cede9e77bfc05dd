import "./announcements.js";
import { board, revision } from "./board.js";
import "./commands.js";
import { aim } from "./dialogs.js";
import "./effect-editor.js";
import "./offers.js";

const REPLY_LASTS = 6000;

const toast = document.getElementById("toast");
let timer;

function show(html, lasts) {
  clearTimeout(timer);
  toast.innerHTML = html;
  if (lasts) timer = setTimeout(() => toast.replaceChildren(), lasts);
}

async function tellWhatWasMissed(since) {
  const reply = await fetch(`${toast.dataset.meanwhile}?since=${since}`, { redirect: "manual" }).catch(() => null);
  if (reply?.status === 200) show(await reply.text());
}

board.addEventListener("pushed", ({ detail: { before, afterGap } }) => {
  if (afterGap && revision() > Number(before.revision)) tellWhatWasMissed(before.revision);
  const isMyTurn = Boolean(board.querySelector(".whose-turn.mine"));
  const hasBegun = isMyTurn && before.turns !== document.getElementById("state").dataset.turns;
  if (hasBegun && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
});

board.addEventListener("replied", ({ detail }) => toast.querySelector(".meanwhile") || show(detail.html, REPLY_LASTS));
toast.addEventListener("click", () => toast.replaceChildren());

document.addEventListener("opening", ({ target, detail: { opener } }) => {
  const me = opener?.closest("[data-actor]")?.dataset.actor ?? "";
  aim(target, [], me);
});
