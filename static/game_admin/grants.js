import { gettext } from "../js/i18n.js";
import { pick } from "./picker.js";

document.getElementById("choose-card").addEventListener("click", ({ target }) => {
  const card = new Set();
  pick(gettext("Choose a card"), { card }, () => ([target.form.elements.card.value] = card), { single: true });
});
