// A long paste leaves the box at its end, while what was read from it starts at the top.
const box = document.getElementById("pasted");

box.addEventListener("input", ({ inputType }) => {
  if (inputType !== "insertFromPaste" || box.selectionEnd < box.value.length) return;
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
});
