// The rules and the physics, with no page in sight. Lengths are in units of the court, and time is in seconds.

export const COURT = { width: 600, height: 480 };
export const PADDLE = { y: 446, width: 96, height: 14 };
export const BRICK = { width: 52, height: 24 };
export const RADIUS = 8;

// Each digit is a brick: it gives the colour, and the points in tens.
const WALLS = [
  ["...55555...", "..4444444..", ".333333333.", "22222222222", "11111111111"],
  ["5.5.5.5.5.5", "44444444444", ".3.3.3.3.3.", "22222222222", "1.1.1.1.1.1"],
  ["..555.555..", ".444444444.", ".333333333.", "..2222222..", "...11111...", ".....1....."],
  ["55555555555", "4.........4", "4.3333333.4", "4.2222222.4", "4.........4", "1111...1111"],
];

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function wall(level) {
  const left = (COURT.width - 11 * BRICK.width) / 2;
  return WALLS[(level - 1) % WALLS.length].flatMap((row, y) =>
    [...row].flatMap((digit, x) =>
      digit === "." ? [] : { x: left + x * BRICK.width, y: 56 + y * BRICK.height, value: Number(digit) },
    ),
  );
}

/** A new game. `ball` is null until it is served. */
export function start() {
  return { level: 1, score: 0, balls: 3, paddle: COURT.width / 2, ball: null, bricks: wall(1) };
}

export function movePaddle(game, x) {
  game.paddle = clamp(x, PADDLE.width / 2, COURT.width - PADDLE.width / 2);
}

export function serve(game) {
  game.ball = { x: game.paddle, y: PADDLE.y - RADIUS, dx: 0, dy: 0, speed: Math.min(260 + 40 * game.level, 560) };
  aim(game.ball, Math.random() - 0.5);
}

/** Sends the ball upwards, from -1 (far to the left) to 1 (far to the right). */
function aim(ball, slant) {
  ball.dx = Math.sin(slant);
  ball.dy = -Math.cos(slant);
}

function touches(ball, x, y, { width, height }) {
  return Math.hypot(ball.x - clamp(ball.x, x, x + width), ball.y - clamp(ball.y, y, y + height)) < RADIUS;
}

/** Moves the ball along one axis, so that a hit tells which way to bounce. */
function travel(game, axis, seconds, report) {
  const { ball, bricks } = game;
  const before = ball[axis];
  ball[axis] += ball[`d${axis}`] * ball.speed * seconds;
  const brick = bricks.find(({ x, y }) => touches(ball, x, y, BRICK));
  if (!brick && ball.x >= RADIUS && ball.x <= COURT.width - RADIUS && ball.y >= RADIUS) return;
  ball[axis] = before;
  ball[`d${axis}`] *= -1;
  if (!brick) return;
  bricks.splice(bricks.indexOf(brick), 1);
  game.score += 10 * brick.value;
  ball.speed += 2;
  report("brick", brick);
}

/** Advances the game by a short time, and reports each "brick", "paddle", "lost" and "cleared". */
export function step(game, seconds, report) {
  const { ball } = game;
  if (!ball) return;
  travel(game, "x", seconds, report);
  travel(game, "y", seconds, report);
  if (game.bricks.length === 0) {
    game.bricks = wall(++game.level);
    game.ball = null;
    report("cleared");
  } else if (ball.dy > 0 && touches(ball, game.paddle - PADDLE.width / 2, PADDLE.y, PADDLE)) {
    aim(ball, clamp((ball.x - game.paddle) / (PADDLE.width / 2), -1, 1));
    report("paddle");
  } else if (ball.y > COURT.height + RADIUS) {
    game.balls--;
    game.ball = null;
    report("lost");
  }
}
