import "./announcements.js";
import { state } from "./board.js";
import "./cards.js";
import { aim } from "./dialogs.js";
import "./effect-editor.js";
import { keepFitted } from "./fitting.js";
import "./folds.js";
import "./keys.js";
import "./newest-line.js";
import { picked } from "./picking.js";

keepFitted("#order-column", { steps: 2 });
document.addEventListener("opening", ({ target }) => aim(target, picked(), state().turn));
