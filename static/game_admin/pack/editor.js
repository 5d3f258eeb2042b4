// The pack editor: shows the fields of the chosen composition, and keeps the form's JSON and the odds in step.
import { gettext } from "../../js/i18n.js";
import { colourOf } from "../catalog.js";
import { element, fill, hint, labelled, numberInput, segments } from "../elements.js";
import { touch } from "../forms.js";
import { read, relink, write } from "./draft.js";
import { layoutsEditor } from "./layouts.js";
import { updateOdds } from "./odds.js";
import { pityEditor } from "./pity.js";
import { poolEditor } from "./pool.js";
import { guaranteeEditor, rulesEditor } from "./rules.js";
import { showTiersTotal, tiersEditor } from "./tiers.js";
import { variantsEditor } from "./variants.js";

const MODES = {
  chance: {
    label: gettext("By chance"), symbol: "casino",
    about: gettext("Each card rolls a rarity by the percentages on the Collecting page."),
  },
  fixed: {
    label: gettext("Fixed"), symbol: "pin", main: fixedEditor,
    about: gettext("Exactly so many cards of each rarity. The game's percentages play no part."),
  },
  tiers: {
    label: gettext("Tiers"), symbol: "stairs", main: tiersEditor,
    about: gettext("Your own groups of cards. Guaranteed slots are dealt first, and the rest are rolled."),
  },
  rules: {
    label: gettext("Rarity rules"), symbol: "rule", main: rulesEditor, after: guaranteeEditor,
    about: gettext("A cap and a chance for each rarity or style."),
  },
  layouts: {
    label: gettext("Layouts"), symbol: "view_column", main: tiersEditor, after: layoutsEditor,
    about: gettext("Slot by slot, as printed boosters are. A rare layout makes an all-hit pack."),
  },
};

const place = (id) => document.getElementById(id);
const field = place("editor").elements.composition;
const draft = read(JSON.parse(field.value || "{}"));
const drawn = { value: field.value, written: JSON.stringify(write(draft)) };

// `changed` is for a change of shape. Typing only writes to the draft, so that no input is replaced under the caret.
const page = { redraw, renamed: drawMentions, changed: () => (redraw(), touch(field)) };

function fixedEditor() {
  return element("div", { class: "counts" }, draft.fixed.map((line) =>
    element("div", { class: "part", tint: colourOf(line.name) }, labelled(line.name, numberInput(line, "count", { placeholder: "0" })))));
}

/** The parts that mention tiers by name. */
function drawMentions() {
  fill(place("layouts"), MODES[draft.mode].after?.(draft, page));
  fill(place("pity"), pityEditor(draft, page));
}

function redraw() {
  relink(draft);
  const { about, main } = MODES[draft.mode];
  const size = draft.mode !== "layouts" && labelled(gettext("Cards per pack"), numberInput(draft, "size"));
  fill(place("contents"), element("div", { class: "contents__head" }, size, hint(about)), main?.(draft, page));
  fill(place("pool"), poolEditor(draft, page));
  drawMentions();
}

function store() {
  // An untouched composition goes back as it came, so that it gives way to a change made elsewhere.
  const written = JSON.stringify(write(draft));
  const composition = written === drawn.written ? drawn.value : written;
  showTiersTotal(draft);
  if (composition === field.value && place("odds").ariaBusy) return;
  field.value = composition;
  updateOdds();
}

const choices = Object.entries(MODES).map(([mode, { label, symbol }]) => [mode, label, symbol]);
fill(place("modes"), segments(gettext("Composition"), choices, draft.mode, (mode) => (draft.mode = mode) && redraw()));
place("pool").after(...variantsEditor(draft));
place("editor").addEventListener("input", store);
place("contents").addEventListener("focusin", () => relink(draft));
redraw();
store();
