// Narrows the conditions to the letters typed, and says what the usual duration is. The server reads the text.

const dialog = document.getElementById("effect");
const { effect, until, "number:rounds": rounds } = dialog.querySelector("form").elements;
const chips = [...dialog.querySelectorAll("[data-condition]")];
const usual = until.options[0];

const SEPARATOR = /[,;]|\sand\s/;
const letters = (part) => part.toLowerCase().replace(/\d+\s*$/, "").trim().replaceAll(" ", "-");
const isCalled = (chip, name) => name && [chip.dataset.condition, ...chip.dataset.aliases.split(" ")].includes(name);
const matching = (start) => chips.filter((chip) => chip.dataset.condition.startsWith(start) || isCalled(chip, start));
const best = (start) => start && (chips.find((chip) => isCalled(chip, start)) ?? matching(start)[0]);

function update() {
  const parts = effect.value.split(SEPARATOR).map(letters);
  const shown = matching(parts.at(-1));
  for (const chip of chips) {
    chip.hidden = !shown.includes(chip);
    chip.classList.toggle("best", chip === best(parts.at(-1)));
  }
  const isOngoing = /ongoing|persistent/i.test(effect.value);
  const lasts = parts.map(best).find(Boolean)?.dataset.usually || (isOngoing ? usual.dataset.ongoing : "");
  const words = [...until.options].find((option) => option.value === lasts).text;
  usual.text = effect.value ? `${words} (usual)` : "The usual";
  rounds.disabled = until.value !== "rounds";
}

dialog.addEventListener("input", update);
dialog.addEventListener("opening", update);
dialog.addEventListener("click", ({ target }) => {
  if (!chips.includes(target)) return;
  const typed = effect.value.split(SEPARATOR).at(-1);
  effect.value = `${effect.value.slice(0, effect.value.length - typed.length)} ${target.textContent}`.trim();
  update();
});
