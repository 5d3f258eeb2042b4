// Light and tilt follow the pointer over a card or wrapper.
import { prefersStillness } from "./page.js";

const TILT_DEGREES = 18;
let pointed = null;

function release() {
  pointed?.classList.remove("is-pointed");
  for (const name of ["--x", "--y"]) pointed?.style.removeProperty(name);
  pointed = null;
}

document.addEventListener("pointermove", ({ target, clientX, clientY }) => {
  const surface = target.closest?.(".card, .wrapper");
  if (surface !== pointed) release();
  if (!surface || prefersStillness()) return;
  const { left, top, width, height } = surface.getBoundingClientRect();
  const x = (clientX - left) / width;
  const y = (clientY - top) / height;
  pointed = surface;
  surface.classList.add("is-pointed");
  surface.style.setProperty("--x", `${x * 100}%`);
  surface.style.setProperty("--y", `${y * 100}%`);
  surface.style.setProperty("--tilt-x", `${(0.5 - y) * TILT_DEGREES}deg`);
  surface.style.setProperty("--tilt-y", `${(x - 0.5) * TILT_DEGREES}deg`);
});

document.documentElement.addEventListener("pointerleave", release);
