// Sparks over the reveal, drawn on one canvas that rests when there are none.
import { prefersStillness } from "../js/page.js";

const canvas = document.querySelector(".reveal__sparks");
const pen = canvas.getContext("2d");
let sparks = [];

const between = (least, most) => least + Math.random() * (most - least);

/** Sparks fly out from the middle of an element, or with `inward`, are drawn into it. */
export function burst(element, { colour, count, reach, seconds = 1.2, inward = false }) {
  if (prefersStillness()) return;
  const area = canvas.getBoundingClientRect();
  const { left, top, width, height } = element.getBoundingClientRect();
  if (sparks.length === 0) {
    Object.assign(canvas, { width: area.width, height: area.height });
    requestAnimationFrame(draw);
  }
  for (let made = 0; made < count; made++) {
    sparks.push({
      x: left + width / 2 - area.left,
      y: top + height / 2 - area.top,
      angle: between(0, 2 * Math.PI),
      reach: reach * between(0.35, 1),
      size: between(3, 11),
      colour: made % 3 ? colour : "#fff",
      born: performance.now(),
      life: seconds * 1000 * between(0.5, 1),
      inward,
    });
  }
}

function draw() {
  const now = performance.now();
  sparks = sparks.filter(({ born, life }) => now - born < life);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.globalCompositeOperation = "lighter";
  for (const spark of sparks) {
    const age = (now - spark.born) / spark.life;
    const distance = spark.reach * (spark.inward ? 1 - age ** 2 : 1 - (1 - age) ** 3);
    const fall = spark.inward ? 0 : 70 * age ** 2;
    pen.globalAlpha = spark.inward ? age : 1 - age ** 2;
    pen.fillStyle = spark.colour;
    star(spark.x + Math.cos(spark.angle) * distance, spark.y + Math.sin(spark.angle) * distance + fall, spark.size);
  }
  if (sparks.length > 0) requestAnimationFrame(draw);
}

function star(x, y, size) {
  pen.beginPath();
  pen.moveTo(x, y - size);
  for (const [across, down] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    pen.quadraticCurveTo(x, y, x + across * size, y + down * size);
  }
  pen.fill();
}
