// The grid in an attack's or a save's form: a row for each ticked target, kept while it stays ticked.

const copy = (id) => document.getElementById(id).content.cloneNode(true);

function newRow(kind, target) {
  const row = copy(`row-${kind}`).firstElementChild;
  row.dataset.target = target.value;
  row.querySelector("legend").textContent = target.parentElement.textContent;
  for (const box of row.elements) box.name = box.name.replace("ID", target.value);
  return row;
}

export function updateGrid(place) {
  const isNew = !place.firstElementChild;
  if (isNew) place.append(copy(`grid-${place.dataset.grid}`));
  const grid = place.querySelector(".grid");
  if (!grid) return;
  // A phone has no room for it beside the main button.
  if (isNew) grid.open = !place.closest(".phone");
  let targets = [...place.closest("form").querySelectorAll("[name='list:targets']:checked")];
  if (targets.length < grid.dataset.from) targets = [];
  const rows = [...grid.querySelectorAll("fieldset")];
  for (const row of rows) if (!targets.some(({ value }) => value === row.dataset.target)) row.remove();
  for (const target of targets) {
    if (!rows.some((row) => row.dataset.target === target.value)) grid.lastElementChild.before(newRow(place.dataset.grid, target));
  }
  grid.hidden = !targets.length;
}
