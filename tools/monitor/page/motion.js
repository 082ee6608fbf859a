// Turns ten samples a second into smooth movement, by showing the game a moment late.

/** @import { Motion, Pose } from "./types.js" */

const DELAY_MS = 180;
const KEPT = 8;
/** In squares. What goes further between two samples has landed anew. */
const LONGEST_STEP = 4;
/** A clock that is this far out has been set, as for a new game. */
const JUMP_MS = 1000;

export class Film {
  /** @type {Motion[]} */
  #samples = [];
  /** The game's clock less the page's. */
  #offset = 0;

  /** @param {Motion} sample @param {number} now */
  add(sample, now) {
    const error = sample.now_ms - now - this.#offset;
    const hasJumped = Math.abs(error) > JUMP_MS || this.#samples.length === 0;
    this.#offset += hasJumped ? error : error / 10;
    const earlier = hasJumped ? [] : this.#samples.filter((it) => it.now_ms < sample.now_ms);
    this.#samples = [...earlier, sample].slice(-KEPT);
  }

  /** Whether the newest sample has this tank, which is then about to be shown. @param {number} seat */
  hasTank(seat) {
    return this.#samples.at(-1)?.tanks.some((tank) => tank.seat === seat) ?? false;
  }

  /** @param {number} now @returns {Motion | undefined} */
  at(now) {
    const time = now + this.#offset - DELAY_MS;
    const next = this.#samples.findIndex((sample) => sample.now_ms > time);
    if (next <= 0) return this.#samples.at(next);
    const [from, to] = [this.#samples[next - 1], this.#samples[next]];
    const share = (time - from.now_ms) / (to.now_ms - from.now_ms);
    /** @type {<T extends Pose & { seat: number }>(before: T[], after: T[]) => T[]} */
    const glide = (before, after) =>
      before.map((it) => between(it, after.find(({ seat }) => seat === it.seat), share));
    return {
      now_ms: time,
      tanks: glide(from.tanks, to.tanks),
      builders: glide(from.builders, to.builders),
      shells: from.shells.map((shell) => {
        const [way, flown] = [(shell.heading * Math.PI) / 180, (shell.speed * (time - from.now_ms)) / 1000];
        return { ...shell, x: shell.x + Math.sin(way) * flown, y: shell.y - Math.cos(way) * flown };
      }),
      effects: from.effects.map((it) => {
        const later = to.effects.find(({ kind, x, y, progress }) =>
          kind === it.kind && progress >= it.progress && Math.hypot(x - it.x, y - it.y) < 0.5);
        const progress = it.progress + ((later?.progress ?? 1) - it.progress) * share;
        return { ...between(it, later, share), progress };
      }),
    };
  }
}

/**
 * @template {Pose} T
 * @param {T} from @param {T | undefined} to @param {number} share
 * @returns {T}
 */
function between(from, to, share) {
  if (!to || Math.hypot(to.x - from.x, to.y - from.y) > LONGEST_STEP) return from;
  const turn = ((to.heading - from.heading + 540) % 360) - 180;
  const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
  return { ...from, x, y, heading: from.heading + turn * share };
}
