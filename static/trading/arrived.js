// Deals the cards that a trade brought, as if from a pack.
import { Reveal } from "../shop/reveal.js";

new Reveal(document.querySelector("[data-parcel] .wrapper")).show(document, {});
