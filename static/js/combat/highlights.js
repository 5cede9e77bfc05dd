// Shows a hit, a fall or a healing on the display's stage for a moment, and jolts that creature's row.

import { board } from "./board.js";

const LASTS = 3200;
// Never to the right, which would count as overflow and squeeze the order.
const JOLT = { translate: ["0", "-0.45em", "0", "-0.2em", "0"] };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const place = () => document.getElementById("highlights");
let timer;

function show(cards) {
  place().replaceChildren(...cards);
  clearTimeout(timer);
  timer = setTimeout(() => place().replaceChildren(), LASTS);
  for (const card of stillness.matches ? [] : cards.filter((each) => !each.matches(".is-healed, .is-miss"))) {
    document.getElementById(`row-${card.dataset.creature}`)?.animate(JOLT, 450);
  }
}

board.addEventListener("pushed", ({ detail: { before, afterGap } }) => {
  // What happened while the display was away is old news.
  if (afterGap) return;
  const waiting = [...document.getElementById("waiting-highlights").children];
  const newest = waiting.findLast((each) => Number(each.dataset.revision) > Number(before.revision));
  if (newest) show([...newest.content.cloneNode(true).children]);
});
