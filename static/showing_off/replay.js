// Deals a shared pull again, as its player saw it.
import { dialog, Reveal } from "../shop/reveal.js";

document.getElementById("replay").addEventListener("click", () => {
  new Reveal(document.querySelector("[data-wrapper] .wrapper")).show(document, {});
});
dialog.addEventListener("close", () => (document.getElementById("dealt").open = true));
