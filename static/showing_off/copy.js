// A button with data-copies="ID" copies that field's text.
import { gettext } from "../js/i18n.js";
import { toast } from "../js/page.js";

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copies);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      toast(gettext("Copied."));
    } catch {
      toast(gettext("It is selected. Copy it from there."));
    }
  });
}
