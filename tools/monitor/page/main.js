// Joins the monitor's events to the map and the panels.

import { Camera, ZOOM_STEP } from "./camera.js";
import { Chart } from "./chart.js";
import { listen } from "./feed.js";
import { drawField } from "./field.js";
import { Ground } from "./ground.js";
import { Film } from "./motion.js";
import { byId, say, showClock, showNews, showOnlookers, showRing, showScores } from "./panels.js";

/** @import { Board, Health, Wire } from "./types.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
const pen = canvas.getContext("2d", { alpha: false });
const [chart, film, camera] = [new Chart(), new Film(), new Camera(canvas)];
const ground = new Ground(chart);
/** @type {Board} */
let board = { map: null, tanks: [], ranking: [], bases: [], pillboxes: [] };
/** @type {Wire} */
let wire = { news: [], onlookers: [] };
let marked = camera.subject;

listen({
  terrain: (json) => chart.replace(JSON.parse(json)),
  changes: (json) => chart.amend(JSON.parse(json)),
  motion: (json) => film.add(JSON.parse(json), performance.now()),
  clock: (json) => showClock(JSON.parse(json)),
  wire: (json) => showNews((wire = JSON.parse(json))),
  board(json) {
    const oldMap = board.map;
    board = JSON.parse(json);
    if (board.map !== oldMap) camera.subject = "land";
    showScores(board, camera.subject);
  },
  health(json) {
    /** @type {Health} */
    const health = JSON.parse(json);
    showRing(health);
    showOnlookers(wire, health.browsers);
  },
}, (isLive) => {
  say("link", isLive ? "Live" : "Reconnecting");
  byId("link").classList.toggle("live", isLive);
});

byId("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => (camera.subject = "land");
byId("scores").onclick = ({ target }) => {
  const button = target instanceof Element ? target.closest("tr")?.querySelector("button") : null;
  if (!button) return;
  camera.follow(Number(button.dataset.seat));
  canvas.scrollIntoView({ block: "nearest", behavior: "smooth" });
};

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const motion = film.at(now) ?? { now_ms: 0, tanks: [], builders: [], shells: [], effects: [] };
  if (pen) drawField(pen, ground, camera.aim(chart.land, motion.tanks), board, motion);
  if (marked !== camera.subject) showScores(board, (marked = camera.subject));
}
requestAnimationFrame(frame);
