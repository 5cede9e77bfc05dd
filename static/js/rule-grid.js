// A cell shows the GM's choice before the server has it, so a request that fails must be seen to.
const trouble = document.getElementById("grid-trouble");
document.addEventListener("htmx:error", () => (trouble.hidden = false));
document.addEventListener("htmx:before:response", (event) => {
  const response = event.detail.ctx.response;
  if (response.status >= 500 || response.status === 403 || response.raw.redirected) {
    trouble.hidden = false;
    event.preventDefault();
  }
});

// A rule taken from the catalogue moves to the grid, and the focus goes with it.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  for (const option of document.querySelectorAll("#grid option[selected]")) option.selected = true;
  if (ctx.target.id !== "grid" || ctx.sourceElement.isConnected) return;
  document.getElementById(`whom-${document.getElementById("grid-status").dataset.changed}`)?.focus();
});
