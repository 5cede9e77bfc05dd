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
