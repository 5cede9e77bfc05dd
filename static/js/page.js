// What every page needs, and newer browsers have built in: a menu that closes, and folds that close each other.

const menuButton = document.querySelector("[aria-controls=nav-menu]");
const isMenuOpen = () => menuButton?.getAttribute("aria-expanded") === "true";
const showMenu = (shown) => menuButton.setAttribute("aria-expanded", shown);

menuButton?.addEventListener("click", () => showMenu(!isMenuOpen()));
document.addEventListener("pointerdown", ({ target }) => {
  if (isMenuOpen() && !target.closest("#nav-menu, [aria-controls=nav-menu]")) showMenu(false);
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isMenuOpen()) return;
  showMenu(false);
  menuButton.focus();
});

function closeOthers({ target }) {
  if (!target.matches("details[name][open]")) return;
  for (const other of document.getElementsByName(target.getAttribute("name"))) {
    if (other !== target) other.removeAttribute("open");
  }
}

if (!("name" in HTMLDetailsElement.prototype)) document.addEventListener("toggle", closeOthers, true);
