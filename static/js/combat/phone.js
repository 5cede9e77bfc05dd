import "./announcements.js";
import { board, state } from "./board.js";
import "./cards.js";
import "./commands.js";
import { aim } from "./dialogs.js";
import "./effect-editor.js";
import "./folds.js";
import "./handouts.js";
import { loadJournal } from "./journal.js";
import "./offers.js";
import "./out-of-sight.js";
import "./toast.js";

board.addEventListener("pushed", ({ detail: { before } }) => {
  const hasMyTurnBegun = board.querySelector(".whose-turn.mine") && before.turns !== state().turns;
  if (hasMyTurnBegun && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
});

document.addEventListener("opening", ({ target, detail: { opener } }) => {
  const me = opener?.closest("[data-actor]")?.dataset.actor ?? "";
  aim(target, [], me);
});

board.addEventListener("toggle", ({ target }) => target.id === "journal-pane" && target.open && loadJournal(), true);
board.addEventListener("pushed", () => board.querySelector(".pane[hidden][open]")?.removeAttribute("open"));
