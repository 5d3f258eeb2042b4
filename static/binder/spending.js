// What every button that crafts or scraps has in common.
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { complain, refresh } from "./live.js";

const pressed = new Set();
let queue = Promise.resolve();

/** Runs `act` for a button, then `redraw`, after any other button's. Until then, that button does nothing more. */
export function actInTurn(button, act, redraw = () => {}) {
  if (pressed.has(button)) return;
  pressed.add(button);
  queue = queue.then(async () => {
    try {
      const said = await act();
      if (said) toast(said, "success");
    } catch (problem) {
      play("refuse");
      complain(problem);
    }
    await Promise.all([redraw(), refresh()]).catch(complain);
    pressed.delete(button);
  });
}
