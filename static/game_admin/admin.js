// What every admin page gets.
import "../js/dialogs.js";
import "../js/finish.js";
import "./forms.js";
import "./preview.js";

// On a phone the links scroll sideways.
const link = document.querySelector(".side__links [aria-current]");
if (link) requestAnimationFrame(() => (link.parentElement.scrollLeft = link.offsetLeft - innerWidth / 2));
