// The simulation, with no page in sight. The world's edges wrap round.
import { COLOURS, type Rule } from "./rules.ts";

const REACH = 64; // particles further apart ignore one another
const CORE = 0.32; // within this share of the reach, all colours repel
const STRENGTH = 0.16;
const DRAG = 0.8;

export interface Point {
  x: number;
  y: number;
}

interface Particle extends Point {
  dx: number;
  dy: number;
  colour: number;
}

/** The shortest way to cover a distance, which may be across an edge. */
function nearest(distance: number, size: number): number {
  if (distance > size / 2) return distance - size;
  return distance < -size / 2 ? distance + size : distance;
}

/** The pull at a distance from 0 to 1: a push up close, then a bump that fades to nothing. */
function force(distance: number, attraction: number): number {
  if (distance < CORE) return 2 * (distance / CORE - 1);
  return attraction * (1 - Math.abs(2 * distance - 1 - CORE) / (1 - CORE));
}

export class World {
  particles: Particle[] = [];
  width = 1;
  height = 1;

  /** Takes a new shape. The area stays the same, so that a phone and a wide screen behave alike. */
  reshape(ratio: number): void {
    const [width, height] = [640 * Math.sqrt(ratio), 640 / Math.sqrt(ratio)];
    for (const particle of this.particles) {
      particle.x *= width / this.width;
      particle.y *= height / this.height;
    }
    Object.assign(this, { width, height });
  }

  /** Adds particles at random places, or takes some away. */
  populate(count: number): void {
    this.particles = Array.from({ length: count }, (_, i) => {
      const [x, y] = [Math.random() * this.width, Math.random() * this.height];
      return this.particles[i] ?? { x, y, dx: 0, dy: 0, colour: i % COLOURS.length };
    });
  }

  /** Pushes particles away from a point. */
  stir({ x, y }: Point): void {
    for (const particle of this.particles) {
      const distance = Math.hypot(particle.x - x, particle.y - y);
      if (distance === 0 || distance > 1.5 * REACH) continue;
      particle.dx += (2 * (particle.x - x)) / distance;
      particle.dy += (2 * (particle.y - y)) / distance;
    }
  }

  step(rule: Rule): void {
    const { particles, width, height } = this;
    for (const a of particles) {
      for (const b of particles) {
        if (a === b) break; // each pair once
        const x = nearest(b.x - a.x, width);
        if (Math.abs(x) > REACH) continue;
        const y = nearest(b.y - a.y, height);
        const distance = Math.sqrt(x * x + y * y);
        if (distance === 0 || distance > REACH) continue;
        const onA = (STRENGTH * force(distance / REACH, rule(a.colour, b.colour))) / distance;
        const onB = (STRENGTH * force(distance / REACH, rule(b.colour, a.colour))) / distance;
        a.dx += x * onA;
        a.dy += y * onA;
        b.dx -= x * onB;
        b.dy -= y * onB;
      }
    }
    for (const particle of particles) {
      particle.dx *= DRAG;
      particle.dy *= DRAG;
      particle.x = (particle.x + particle.dx + width) % width;
      particle.y = (particle.y + particle.dy + height) % height;
    }
  }
}
