import { api } from "../js/api.js";
import { interpolate, ngettext } from "../js/i18n.js";
import { play } from "../js/sound.js";
import { actInTurn } from "./spending.js";

async function scrapSpares({ url, key, refund, copies }) {
  const count = Number(copies);
  await api("POST", url, { expected_refund: Number(refund), expected_copies: count }, { key });
  play("coin");
  return interpolate(ngettext("Scrapped %(count)s spare copy.", "Scrapped %(count)s spare copies.", count), { count });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#scrap-spares");
  if (button) actInTurn(button, () => scrapSpares(button.dataset));
});
