import "./announcements.js";
import { board } from "./board.js";

// Nobody scrolls a TV.
board.addEventListener("pushed", () => board.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
