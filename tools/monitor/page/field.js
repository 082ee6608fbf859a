// Draws one frame of the live map.

import { INK, SEA, sideColours, TEXT } from "./palette.js";
import * as sprites from "./sprites.js";

/** @import { Bounds } from "./chart.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Board, Motion, Point } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** In CSS pixels. From afar things are drawn larger than life, so that they can still be told. */
const [LEAST_BUILDING, LEAST_TANK] = [13, 19];
const LABEL_HEIGHT = 16;

/**
 * @param {Pen} pen @param {Ground} ground @param {Bounds} view
 * @param {Board} board @param {Motion} motion
 */
export function drawField(pen, ground, view, board, motion) {
  const { canvas } = pen;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
  if (width === 0 || height === 0) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = canvas.clientWidth / (view.right - view.left);
  pen.resetTransform();
  pen.fillStyle = SEA;
  pen.fillRect(0, 0, width, height);
  ground.draw(pen, view, scale * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";

  const onScreen = (/** @type {Point} */ { x, y }) => ({ x: (x - view.left) * scale, y: (y - view.top) * scale });
  const colour = sideColours(board.tanks);
  /** @type {<T extends Point & { heading?: number }>(things: T[], least: number, draw: (thing: T) => void) => void} */
  const place = (things, least, draw) => {
    for (const thing of things) {
      const { x, y } = onScreen(thing);
      pen.save();
      pen.translate(x, y);
      pen.scale(Math.max(scale, least), Math.max(scale, least));
      pen.rotate(((thing.heading ?? 0) * Math.PI) / 180);
      draw(thing);
      pen.restore();
    }
  };
  place(board.bases, LEAST_BUILDING, ({ owner }) => sprites.base(pen, colour(owner), owner !== null));
  place(board.pillboxes, LEAST_BUILDING, ({ owner, armour }) => sprites.pillbox(pen, colour(owner), owner !== null, armour));
  place(motion.tanks.filter((it) => it.afloat), LEAST_TANK, () => sprites.boat(pen));
  place(motion.tanks, LEAST_TANK, ({ seat }) => sprites.tank(pen, colour(seat)));
  place(motion.builders, LEAST_TANK, (it) => sprites.builder(pen, colour(it.seat), it.parachuting));
  place(motion.shells, LEAST_TANK, () => sprites.shell(pen));
  place(motion.effects, LEAST_BUILDING, (it) => sprites.effect(pen, it.kind, it.progress));

  pen.font = "bold 11px Play, sans-serif";
  pen.textBaseline = "middle";
  for (const tank of motion.tanks) {
    const name = board.tanks.find(({ seat }) => seat === tank.seat)?.name;
    const { x, y } = onScreen(tank);
    if (name) label(pen, name, x, y - Math.max(scale, LEAST_TANK) * 0.6 - LABEL_HEIGHT * 0.7, colour(tank.seat));
  }
}

/** @param {Pen} pen @param {string} name @param {number} tankX @param {number} y @param {string} colour */
function label(pen, name, tankX, y, colour) {
  const reach = pen.measureText(name).width / 2 + 11;
  const width = pen.canvas.clientWidth;
  // The whole name of a tank that is in view stays in view.
  const x = tankX < 0 || tankX > width ? tankX : Math.min(width - reach, Math.max(reach, tankX));
  sprites.slab(pen, x, y, reach, LABEL_HEIGHT / 2, LABEL_HEIGHT / 2, `${INK}d0`);
  sprites.disc(pen, x - reach + 8, y, 3, colour);
  pen.fillStyle = TEXT;
  pen.fillText(name, x - reach + 15, y + 0.5);
}
