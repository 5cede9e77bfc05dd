import "./announcements.js";
import { board } from "./board.js";
import { keepFitted } from "./fitting.js";

// Nobody scrolls a TV.
keepFitted("order", 6);
board.addEventListener("pushed", () => board.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
