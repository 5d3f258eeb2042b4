// What every admin page gets.
import "../js/dialogs.js";
import "../js/finish.js";
import "./forms.js";
import "./preview.js";

// The links scroll: sideways on a phone, and down in a low window.
const link = document.querySelector(".side__links [aria-current]");
if (link) requestAnimationFrame(() => link.parentElement.scrollTo(link.offsetLeft - innerWidth / 2, link.offsetTop - innerHeight / 2));
