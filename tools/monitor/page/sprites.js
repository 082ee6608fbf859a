// The things on the map, each drawn round the origin, facing north, with a square as the unit.

import { CONCRETE, FOAM, GUNMETAL, INK, STEEL, TIMBER } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const TURN = 2 * Math.PI;
const FULL_ARMOUR = 15;
const HULL = new Path2D("M-.15-.4H.15L.265-.26V.31L.21.37H-.21L-.265.31V-.26Z");
const BOAT = new Path2D("M0-.7Q.44-.55.44-.1V.36Q.44.57.3.57H-.3Q-.44.57-.44.36V-.1Q-.44-.55 0-.7Z");
const BRACKET = new Path2D("M.19-.5H.44L.5-.44V-.19H.36V-.36H.19Z");

/** @param {Pen} pen @param {Path2D} shape @param {string} colour @param {string} [rim] */
function paint(pen, shape, colour, rim) {
  if (rim) Object.assign(pen, { lineWidth: 0.07, strokeStyle: rim }).stroke(shape);
  pen.fillStyle = colour;
  pen.fill(shape);
}

/** @type {(pen: Pen, x: number, y: number, radius: number, colour: string, rim?: string) => void} */
export const disc = (pen, x, y, radius, colour, rim) => {
  const shape = new Path2D();
  shape.arc(x, y, radius, 0, TURN);
  paint(pen, shape, colour, rim);
};

/**
 * A rounded rectangle, by its centre and how far it reaches each way.
 * @type {(pen: Pen, x: number, y: number, across: number, down: number, radius: number, colour: string, rim?: string) => void}
 */
export const slab = (pen, x, y, across, down, radius, colour, rim) => {
  const shape = new Path2D();
  shape.roundRect(x - across, y - down, 2 * across, 2 * down, radius);
  paint(pen, shape, colour, rim);
};

/** @param {Pen} pen */
export function boat(pen) {
  paint(pen, BOAT, FOAM, INK);
  pen.save();
  pen.scale(0.82, 0.82);
  paint(pen, BOAT, TIMBER);
  pen.restore();
}

/** @param {Pen} pen @param {string} colour */
export function tank(pen, colour) {
  for (const x of [-0.3, 0.3]) {
    slab(pen, x, 0, 0.075, 0.375, 0.06, GUNMETAL, INK);
    pen.fillStyle = STEEL;
    for (let link = 0; link < 8; link++) pen.fillRect(x - 0.05, link * 0.088 - 0.32, 0.1, 0.028);
  }
  paint(pen, HULL, colour, INK);
  paint(pen, HULL, "#ffffff50");
  slab(pen, 0, -0.32, 0.036, 0.22, 0.01, colour, INK);
  disc(pen, 0, 0.03, 0.18, colour, INK);
  disc(pen, 0, 0.05, 0.06, "#121a2490");
}

/** @param {Pen} pen @param {string} colour @param {boolean} isParachuting */
export function builder(pen, colour, isParachuting) {
  if (isParachuting) disc(pen, 0, 0, 0.36, FOAM, INK);
  slab(pen, 0, 0, 0.17, 0.09, 0.08, colour, INK);
  disc(pen, 0, -0.02, 0.08, "#e6d9ab", INK);
}

/** What is nobody's is chequered. @param {Pen} pen @param {string} colour @param {boolean} isOwned */
function badge(pen, colour, isOwned) {
  disc(pen, 0, 0, 0.18, colour, INK);
  if (!isOwned) for (const at of [-0.055, 0.055]) slab(pen, at, at, 0.055, 0.055, 0, GUNMETAL);
}

/** @param {Pen} pen @param {string} colour @param {boolean} isOwned */
export function base(pen, colour, isOwned) {
  slab(pen, 0, 0, 0.5, 0.5, 0.1, CONCRETE, INK);
  slab(pen, 0, 0, 0.4, 0.4, 0.05, GUNMETAL);
  for (let corner = 0; corner < 4; corner++) {
    pen.rotate(TURN / 4);
    paint(pen, BRACKET, colour, INK);
  }
  badge(pen, colour, isOwned);
}

/** @param {Pen} pen @param {string} colour @param {boolean} isOwned @param {number} armour */
export function pillbox(pen, colour, isOwned, armour) {
  if (armour === 0) {
    disc(pen, 0, 0, 0.32, STEEL, INK);
    disc(pen, 0, 0, 0.1, INK, colour);
    return;
  }
  for (let gun = 0; gun < 8; gun++) {
    pen.rotate(TURN / 8);
    slab(pen, 0, -0.42, 0.036, 0.11, 0.01, STEEL, INK);
  }
  disc(pen, 0, 0, 0.41, CONCRETE, INK);
  disc(pen, 0, 0, 0.32, INK);
  pen.beginPath();
  pen.arc(0, 0, 0.26, -TURN / 4, TURN * (armour / FULL_ARMOUR - 0.25));
  Object.assign(pen, { lineWidth: 0.08, strokeStyle: colour }).stroke();
  badge(pen, colour, isOwned);
}

/** @param {Pen} pen */
export function shell(pen) {
  slab(pen, 0, 0.2, 0.04, 0.22, 0.04, "#ffc23380");
  disc(pen, 0, 0, 0.075, "#fff6c8", INK);
}

/** @param {Pen} pen @param {string} kind @param {number} progress */
export function effect(pen, kind, progress) {
  if (kind === "wreck") tank(pen, "#4a4648");
  pen.globalAlpha = 1 - progress ** 2;
  const radius = (kind === "blast" ? 1.2 : kind === "muzzle_flash" ? 0.2 : 0.5) * (0.4 + 0.6 * progress);
  if (kind === "splash") {
    disc(pen, 0, 0, radius, "#e4f6f240", FOAM);
    return;
  }
  ["#f0621f", "#ffc233", "#fff6c8"].forEach((colour, ring) => {
    disc(pen, 0, 0, radius * (1 - 0.3 * ring), colour);
  });
}
