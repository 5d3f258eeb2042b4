// Shows an event's packs in the reveal, one after another. Their cards are in the page already.
import { gettext } from "../js/i18n.js";
import { Reveal } from "../shop/reveal.js";

function open(pack) {
  pack.classList.add("is-opened");
  const next = document.querySelector("[data-pack]:not(.is-opened)");
  const build = document.getElementById("build");
  const again = next ? { label: gettext("Next pack"), run: () => open(next) } : { label: build.textContent, run: () => location.assign(build.href) };
  new Reveal(pack.querySelector(".wrapper")).show(pack, { again });
}

for (const pack of document.querySelectorAll("[data-pack]")) pack.querySelector("button").addEventListener("click", () => open(pack));
