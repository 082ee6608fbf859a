// Paints the terrain in blocks, and keeps each until a square in it changes or the zoom does.

import { SIDE } from "./chart.js";
import { FOAM, GUNMETAL, INK, SEA, TIMBER } from "./palette.js";
import { boat, disc, slab } from "./sprites.js";

/** @import { Bounds, Chart } from "./chart.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ canvas: HTMLCanvasElement | null, isStale: boolean }} Block Open sea has no canvas. */

const BLOCK = 16;
/** How many squares away a square still affects the picture. */
const REACH = 2;
const MOST_DETAIL = 64;
/** After this, a frame makes do with the blocks as they are. */
const BUDGET_MS = 12;
/** So many changed squares in one frame are a new map, which must not be shown mixed with the old. */
const NEW_MAP = 300;
const LEAVES = ["#2f7540", "#3a8443", "#2a6c47", "#478a3e"];
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/**
 * From the bottom up: the terrains covered, how round the corners are, the colour, and the rims.
 * @type {[string, number, string, ...[number, string][]][]}
 */
const COATS = [
  ["wrscofugxb", 0.5, "#3a9cc0", [1.1, "#1d5a8a"], [0.15, "#3a9cc0"]],
  ["wscofugx", 0.5, "#7aa850", [0.34, "#74cdd0"], [0.17, FOAM], [0.12, "#dfcb92"]],
  ["s", 0.5, "#66804f"],
  ["cu", 0.5, "#8f7854"],
  ["f", 0.5, "#27502f"],
  ["o", 0.4, "#50565f", [0.06, "#a9a99c"]],
  ["wx", 0.08, "#c08a62", [0.05, INK]],
];

export class Ground {
  /** @type {Map<number, Block>} */
  #blocks = new Map();
  #chart;
  #changes = 0;

  /** @param {Chart} chart */
  constructor(chart) {
    this.#chart = chart;
    chart.onChange = (x, y) => {
      this.#changes++;
      for (const [east, south] of CORNERS) {
        const [column, row] = [x + east * REACH, y + south * REACH].map((it) => Math.floor(it / BLOCK));
        const block = this.#blocks.get(row * SIDE + column);
        if (block) block.isStale = true;
      }
    };
  }

  /**
   * @param {Pen} pen In pixels.
   * @param {Bounds} view In squares.
   * @param {number} scale Pixels a square.
   */
  draw(pen, view, scale) {
    if (this.#changes > NEW_MAP) this.#blocks.clear();
    this.#changes = 0;
    const size = BLOCK * Math.min(MOST_DETAIL, 2 ** Math.ceil(Math.log2(scale)));
    const deadline = performance.now() + BUDGET_MS;
    const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge / BLOCK));
    const shown = new Map();
    for (let row = first(view.top); row * BLOCK < Math.min(SIDE, view.bottom); row++) {
      for (let column = first(view.left); column * BLOCK < Math.min(SIDE, view.right); column++) {
        let block = this.#blocks.get(row * SIDE + column);
        const isDue = block?.canvas
          ? (block.isStale || block.canvas.width !== size) && performance.now() < deadline
          : block?.isStale;
        if (!block || isDue) {
          block = { canvas: this.#paint(column * BLOCK, row * BLOCK, size), isStale: false };
        }
        shown.set(row * SIDE + column, block);
        if (!block.canvas) continue;
        // On whole pixels, so that no seam shows.
        const [left, right] = [column, column + 1].map((it) => Math.round((it * BLOCK - view.left) * scale));
        const [top, bottom] = [row, row + 1].map((it) => Math.round((it * BLOCK - view.top) * scale));
        pen.drawImage(block.canvas, left, top, right - left, bottom - top);
      }
    }
    this.#blocks = shown;
  }

  /** @param {number} left @param {number} top @param {number} size */
  #paint(left, top, size) {
    /** @type {[number, number][]} */
    const squares = [];
    for (let y = top - REACH; y < top + BLOCK + REACH; y++) {
      for (let x = left - REACH; x < left + BLOCK + REACH; x++) squares.push([x, y]);
    }
    const ashore = squares.filter(([x, y]) => this.#chart.letter(x, y) !== "d");
    if (ashore.length === 0) return null;
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) return null;
    pen.fillStyle = SEA;
    pen.fillRect(0, 0, size, size);
    pen.scale(size / BLOCK, size / BLOCK);
    pen.translate(-left, -top);
    pen.lineJoin = "round";
    for (const [letters, radius, colour, ...rims] of COATS) {
      const covered = letters + letters.toUpperCase();
      const { area, edge } = outline(squares, (x, y) => covered.includes(this.#chart.letter(x, y)), radius);
      for (const [width, rim] of rims) {
        Object.assign(pen, { lineWidth: 2 * width, strokeStyle: rim }).stroke(edge);
      }
      Object.assign(pen, { fillStyle: colour }).fill(area);
    }
    for (const [x, y] of ashore) {
      pen.save();
      pen.translate(x + 0.5, y + 0.5);
      furnish(pen, this.#chart.letter(x, y), dice(x, y));
      pen.restore();
    }
    return canvas;
  }
}

/**
 * The covered squares as one shape with rounded corners, and the part of it that is on its edge.
 * @param {[number, number][]} squares
 * @param {(x: number, y: number) => boolean} covers
 * @param {number} radius
 */
function outline(squares, covers, radius) {
  const [area, edge] = [new Path2D(), new Path2D()];
  for (const [x, y] of squares) {
    const beside = CORNERS.map(([east, south]) => [covers(x + east, y), covers(x, y + south), covers(x + east, y + south)]);
    if (covers(x, y)) {
      const radii = beside.map((three) => (three.includes(true) ? 0 : radius));
      area.roundRect(x, y, 1, 1, radii);
      if (beside.flat().includes(false)) edge.roundRect(x, y, 1, 1, radii);
      continue;
    }
    CORNERS.forEach(([east, south], corner) => {
      if (!beside[corner][0] || !beside[corner][1]) return;
      const [cornerX, cornerY] = [x + (east + 1) / 2, y + (south + 1) / 2];
      for (const path of [area, edge]) {
        path.moveTo(cornerX, cornerY);
        path.lineTo(cornerX - east * radius, cornerY);
        path.arcTo(cornerX, cornerY, cornerX, cornerY - south * radius, radius);
        path.closePath();
      }
    });
  }
  return { area, edge };
}

/**
 * Numbers from -0.5 to 0.5, always the same for a square.
 * @param {number} x @param {number} y
 */
function dice(x, y) {
  let state = y * SIDE + x;
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9 | 0;
    return (Math.imul(state ^ (state >>> 13), 0x297a2d39) >>> 0) / 2 ** 32 - 0.5;
  };
}

/** @param {Pen} pen @param {string} letter @param {() => number} roll */
function furnish(pen, letter, roll) {
  const terrain = letter.toLowerCase();
  if (terrain === "f") {
    for (const [east, south] of CORNERS) {
      const [x, y] = [east * 0.23 + roll() * 0.2, south * 0.23 + roll() * 0.2];
      disc(pen, x + 0.04, y + 0.06, 0.29, "#1d3d27");
      disc(pen, x, y, 0.27, LEAVES[Math.floor((roll() + 0.5) * LEAVES.length)]);
      disc(pen, x - 0.07, y - 0.08, 0.12, "#fffbe61c");
    }
  } else if (terrain === "w" || terrain === "x") {
    pen.fillStyle = "#7f5b41";
    for (let course = 0; course < 4; course++) {
      pen.fillRect(-0.5, course / 4 - 0.29, 1, 0.04);
      for (const x of [-0.4, 0.1]) pen.fillRect(x + (course % 2) / 4, course / 4 - 0.5, 0.04, 0.25);
    }
    if (terrain === "x") for (let hole = 0; hole < 4; hole++) disc(pen, roll() * 0.4, roll() * 0.4, 0.19, "#46322a");
  } else if (terrain === "c") {
    disc(pen, 0, 0, 0.38, "#a8906a");
    disc(pen, 0, 0, 0.3, "#4d4030");
    disc(pen, 0.04, 0.05, 0.22, "#67553c");
  } else if (terrain === "u") {
    for (const colour of [TIMBER, "#a9a99c", "#c08a62", "#5f5140", "#a9a99c"]) {
      slab(pen, roll() * 0.6, roll() * 0.6, 0.1, 0.07, 0.02, colour);
    }
  } else if (terrain === "s") {
    for (const colour of ["#666c42", "#487f7c", "#487f7c"]) {
      slab(pen, roll() * 0.5, roll() * 0.6, 0.2, 0.09, 0.09, colour);
    }
  } else if (terrain === "g") {
    disc(pen, roll() * 0.7, roll() * 0.7, 0.035, roll() > 0 ? "#8fba60" : "#689645");
  } else if (terrain === "b") {
    pen.scale(0.68, 0.68);
    boat(pen);
  }
  if (letter !== terrain) {
    disc(pen, 0, 0, 0.28, "#dfcb9266");
    disc(pen, 0, 0, 0.17, GUNMETAL, INK);
    disc(pen, 0, 0, 0.06, "#ee4038");
  }
}
