// The terrain: a letter for each square, in capitals where there is a mine for all to see.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */

export const SIDE = 256;
const DEEP_SEA = "d";

export class Chart {
  /** @type {string[]} As last sent whole. */
  #base = [];
  /** @type {string[]} */
  #squares = [];
  /** @type {Bounds} Round all that is not deep sea. */
  land = { left: 96, top: 96, right: 160, bottom: 160 };
  /** @type {(x: number, y: number) => void} */
  onChange = () => {};

  /** @param {string} runs Each a letter, after a count if that is over 1. */
  replace(runs) {
    const letters = runs.replace(/(\d+)(\D)/g, (_, count, letter) => letter.repeat(Number(count)));
    this.#base = [...letters];
    this.amend([]);
    const land = { left: SIDE, top: SIDE, right: 0, bottom: 0 };
    this.#base.forEach((letter, index) => {
      if (letter === DEEP_SEA) return;
      const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
      [land.left, land.right] = [Math.min(land.left, x), Math.max(land.right, x + 1)];
      [land.top, land.bottom] = [Math.min(land.top, y), y + 1];
    });
    if (land.right > 0) this.land = land;
  }

  /** @param {[number, number, string][]} changes All that differs from what was last sent whole. */
  amend(changes) {
    const old = this.#squares;
    this.#squares = [...this.#base];
    for (const [x, y, letter] of changes) this.#squares[y * SIDE + x] = letter;
    this.#squares.forEach((letter, index) => {
      if (letter !== (old[index] ?? DEEP_SEA)) this.onChange(index % SIDE, Math.floor(index / SIDE));
    });
  }

  /** @param {number} x @param {number} y */
  letter(x, y) {
    return (x >= 0 && x < SIDE && this.#squares[y * SIDE + x]) || DEEP_SEA;
  }
}
