// Written so that any browser can run it. Safari 16.0 is the first to pass, as are Chrome 108 and Firefox 101.
if (!(window.AbortSignal && AbortSignal.timeout && window.HTMLDialogElement && CSS.supports("height", "1dvh"))) {
  document.getElementById("too-old").removeAttribute("hidden");
}
