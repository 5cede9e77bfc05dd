// A long paste leaves the box at its end, while what was read from it starts at the top.
const box = document.getElementById("pasted");

box.addEventListener("input", ({ inputType }) => {
  if (inputType !== "insertFromPaste" || box.selectionEnd < box.value.length) return;
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
});

// The tracker resets a dialog's form as it opens. Corrected text stays, selected so that the next paste replaces it.
box.addEventListener("input", () => (box.defaultValue = box.value));
box.addEventListener("opened", () => box.select());
