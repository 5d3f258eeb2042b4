// What every player's page gets. Other modules import the parts; nothing imports this file.
import "./card-details.js";
import "./dialogs.js";
import "./finish.js";
import "./sound.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-back]")) history.back();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});

// On a phone the tabs scroll sideways.
const tab = document.querySelector(".tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - innerWidth / 2;
