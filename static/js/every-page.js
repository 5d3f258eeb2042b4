// What the players' pages and the admin's both get. See templates/parts/every_page.html.
import "./moments.js";
import "./once.js";
import "./session.js";
