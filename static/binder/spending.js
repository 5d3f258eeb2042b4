// What every button that crafts or scraps has in common.
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { complain, refresh } from "./live.js";

let busy = false;

/** Runs `act` for a click, then `redraw`. The second half of a double click does nothing. */
export async function onceForClick(event, act, redraw = () => {}) {
  if (busy || event.detail > 1) return;
  busy = true;
  try {
    const said = await act();
    if (said) toast(said, "success");
  } catch (problem) {
    play("refuse");
    complain(problem);
  }
  await Promise.all([redraw(), refresh()]).catch(complain);
  busy = false;
}

// Holding Enter would press a button again as soon as it is redrawn.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-key]")) event.preventDefault();
});
