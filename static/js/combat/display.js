import "./announcements.js";
import { board } from "./board.js";
import { keepFitted } from "./fitting.js";
import "./highlights.js";

const TIME_TO_READ = 20_000;

// Nobody scrolls a TV.
keepFitted("#order", { steps: 12 });
keepFitted(".handout-text", { steps: 5, name: "small-print" });
board.addEventListener("pushed", () => board.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));

// A text that is too long even in small print turns its own pages, counted from when it appears.
let shown, timer;

function turnPage(text) {
  const isAtTheEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
  text.scrollTop = isAtTheEnd ? 0 : text.scrollTop + 0.85 * text.clientHeight;
}

board.addEventListener("pushed", () => {
  const text = board.querySelector(".handout-text");
  if (text === shown) return;
  shown = text;
  clearInterval(timer);
  if (text) timer = setInterval(turnPage, TIME_TO_READ, text);
});
