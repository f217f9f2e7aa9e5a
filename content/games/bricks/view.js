// Draws the game, and the crumbs and the trail that are only for show.
import { BRICK, COURT, PADDLE, RADIUS } from "./engine.js";

const COLOURS = ["#4cc9f0", "#56e39f", "#ffd23f", "#ff8c42", "#ff5d8f"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function createView(canvas) {
  const pen = canvas.getContext("2d");
  let crumbs = [];
  let trail = [];

  function block(colour, x, y, width, height, radius) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, width, height, radius);
    pen.fill();
  }

  const disc = (colour, { x, y }, radius) => block(colour, x - radius, y - radius, 2 * radius, 2 * radius, radius);

  function shatter({ x, y, value }) {
    if (calm.matches) return;
    for (let i = 0; i < 10; i++) {
      const [across, down] = [Math.random(), Math.random()];
      const place = { x: x + across * BRICK.width, y: y + down * BRICK.height };
      crumbs.push({ ...place, dx: (across - 0.5) * 260, dy: (down - 0.5) * 200, value, life: 1 });
    }
  }

  function draw({ bricks, paddle, ball }, seconds) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const scale = width / COURT.width;
    if (canvas.width !== width) Object.assign(canvas, { width, height: COURT.height * scale });
    pen.reset();
    pen.scale(scale, scale);

    for (const { x, y, value } of bricks) {
      block(COLOURS[value - 1], x + 2, y + 2, BRICK.width - 4, BRICK.height - 4, 5);
      block("#00000038", x + 2, y + BRICK.height - 7, BRICK.width - 4, 5, [0, 0, 5, 5]);
    }
    block("#fffaf0", paddle - PADDLE.width / 2, PADDLE.y, PADDLE.width, PADDLE.height, 7);
    disc("#fff", ball ?? { x: paddle, y: PADDLE.y - RADIUS }, RADIUS);

    trail = ball ? [...trail.slice(-11), { x: ball.x, y: ball.y }] : [];
    for (const [i, place] of trail.entries()) disc("#ffffff24", place, (RADIUS * i) / trail.length);

    crumbs = crumbs.filter(({ life }) => life > 0);
    for (const crumb of crumbs) {
      block(COLOURS[crumb.value - 1], crumb.x, crumb.y, 9 * crumb.life, 9 * crumb.life, 2);
      crumb.dy += 500 * seconds;
      crumb.x += crumb.dx * seconds;
      crumb.y += crumb.dy * seconds;
      crumb.life -= 1.4 * seconds;
    }
  }

  return { draw, shatter };
}
