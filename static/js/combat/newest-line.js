// A log that was scrolled back returns to its newest line when play goes on, unless it is still being read.

import { board } from "./board.js";

const STILL_READING = 10_000;

const pane = () => document.getElementById("log-pane");
let scrolledAt = -Infinity;

board.addEventListener("scroll", ({ target }) => target === pane() && target.scrollTop && (scrolledAt = performance.now()), true);
board.addEventListener("replied", () => pane().scrollTo(0, 0));
board.addEventListener("pushed", () => performance.now() > scrolledAt + STILL_READING && pane().scrollTo(0, 0));
