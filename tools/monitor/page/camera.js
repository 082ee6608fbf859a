// Which part of the map is shown, and moving it by mouse, touch and keys.

import { SIDE } from "./chart.js";

/** @import { Bounds } from "./chart.js" */
/** @import { Point } from "./types.js" */

/** In CSS pixels a square. */
const [LEAST_SCALE, FOLLOWING_SCALE, MOST_SCALE] = [1, 28, 72];
/** In squares, both sides together: room for the boats that come in from the sea. */
const MARGIN = 10;
const KEY_STEP = 60;
/** In CSS pixels. A press that moves no further is a click or a tap, and no drag. */
const DRAG_THRESHOLD = 8;
export const ZOOM_STEP = 1.5;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export class Camera {
  centre = { x: SIDE / 2, y: SIDE / 2 };
  scale = 4;
  /** @type {"land" | "free" | "tank"} What it keeps in view. */
  subject = "land";
  /** Whether it has zoomed in on the tank, which it does only once that can be seen. */
  #isCloseUp = false;
  #isDragging = false;
  #canvas;
  /** @type {Map<number, Point>} */
  #pointers = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (this.#pointers.size === 0) this.#isDragging = false;
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.#fromCentre(event));
    });
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("dblclick", (event) => this.zoom(2, this.#fromCentre(event)));
    document.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoom(2 ** (-pixels / 300), this.#fromCentre(event));
    }, { passive: false });
  }

  /** Shows all the land until `aim` is given the tank, and then zooms in on that. */
  awaitTank() {
    [this.subject, this.#isCloseUp] = ["tank", false];
  }

  /** Stops following, and leaves the view as it is. */
  release() {
    if (this.subject === "tank") this.subject = this.#isCloseUp ? "free" : "land";
  }

  /** @param {number} factor @param {Point} [about] In pixels from the centre. */
  zoom(factor, about = { x: 0, y: 0 }) {
    const scale = clamp(this.scale * factor, LEAST_SCALE, MOST_SCALE);
    const shift = 1 - this.scale / scale;
    if (this.subject !== "tank") this.#pan(about.x * shift, about.y * shift);
    this.scale = scale;
  }

  /**
   * Moves to its subject, and gives the squares in view.
   * @param {Bounds} land @param {Point | undefined} tank The one that is followed, if it can be seen.
   * @returns {Bounds}
   */
  aim(land, tank) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (this.subject === "tank" && tank) {
      if (!this.#isCloseUp) this.scale = Math.max(this.scale, FOLLOWING_SCALE);
      [this.centre, this.#isCloseUp] = [tank, true];
    } else if (this.subject === "land" || (this.subject === "tank" && !this.#isCloseUp)) {
      const fit = Math.min(width / (land.right - land.left + MARGIN), height / (land.bottom - land.top + MARGIN));
      this.scale = clamp(fit, LEAST_SCALE, MOST_SCALE);
      this.centre = { x: (land.left + land.right) / 2, y: (land.top + land.bottom) / 2 };
    }
    const { x, y } = this.centre;
    const [across, down] = [width / this.scale / 2, height / this.scale / 2];
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  /** @param {number} east @param {number} south */
  #pan(east, south) {
    const { x, y } = this.centre;
    this.centre = { x: clamp(x + east / this.scale, 0, SIDE), y: clamp(y + south / this.scale, 0, SIDE) };
    this.subject = "free";
  }

  /** @param {MouseEvent} event */
  #fromCentre({ offsetX, offsetY }) {
    return { x: offsetX - this.#canvas.clientWidth / 2, y: offsetY - this.#canvas.clientHeight / 2 };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#fromCentre(event)];
    if (!from) return;
    this.#isDragging ||= this.#pointers.size > 1 || Math.hypot(to.x - from.x, to.y - from.y) > DRAG_THRESHOLD;
    if (!this.#isDragging) return;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== to);
    if (!other) return this.#pan(from.x - to.x, from.y - to.y);
    const [was, is] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
    this.zoom(is / was, other);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.#pan(-KEY_STEP, 0),
      ArrowRight: () => this.#pan(KEY_STEP, 0),
      ArrowUp: () => this.#pan(0, -KEY_STEP),
      ArrowDown: () => this.#pan(0, KEY_STEP),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      0: () => (this.subject = "land"),
      Escape: () => this.release(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    // A list that has the focus scrolls by the arrows.
    if (event.target instanceof HTMLOListElement && event.key.startsWith("Arrow")) return;
    event.preventDefault();
    action();
  }
}
