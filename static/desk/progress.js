// Redraws the mass grants that are under way, and leaves the form beside them alone.
const EVERY = 1500; // milliseconds
const unfinished = () => [...document.querySelectorAll("[data-unfinished]")];

async function redraw() {
  const answer = await fetch(location.href).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text().catch(() => "")) ?? "", "text/html");
  for (const shown of unfinished()) {
    const fresh = page.getElementById(shown.id);
    if (!fresh) continue;
    // The buttons stay while they can, so that a click or the focus is not lost.
    const sameButtons = fresh.dataset.unfinished === shown.dataset.unfinished;
    if (sameButtons) shown.querySelector("[data-progress]").replaceWith(fresh.querySelector("[data-progress]"));
    else shown.replaceWith(fresh);
  }
}

while (unfinished().length) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  if (!document.hidden) await redraw();
}
