// Joins the monitor's events to the map and the panels.

import { Camera, ZOOM_STEP } from "./camera.js";
import { Chart } from "./chart.js";
import { byId, say } from "./dom.js";
import { listen } from "./feed.js";
import { drawField } from "./field.js";
import { Follower } from "./follow.js";
import { Ground } from "./ground.js";
import { showJoin } from "./join.js";
import { Film } from "./motion.js";
import { showClock, showNews, showOnlookers } from "./panels.js";
import { showRing } from "./ring.js";
import { showLastResult, showScores } from "./scores.js";

/** @import { Board, Health, Wire } from "./types.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
const pen = canvas.getContext("2d", { alpha: false });
const [chart, film, camera] = [new Chart(), new Film(), new Camera(canvas)];
const [ground, follower] = [new Ground(chart), new Follower(camera, film)];
/** @type {Board} */
let board = { map: null, tanks: [], ranking: [], sides: [], bases: [], pillboxes: [] };
/** @type {Wire} */
let wire = { news: [], last_result: null, onlookers: [] };
let marked = follower.occupant;
/** @type {string | null} The last that had a name: there is none while the world is fetched again. */
let mapName = null;

listen({
  terrain: (json) => chart.replace(JSON.parse(json)),
  changes: (json) => chart.amend(JSON.parse(json)),
  motion: (json) => film.add(JSON.parse(json), performance.now()),
  clock: (json) => showClock(JSON.parse(json)),
  join: (json) => showJoin(JSON.parse(json)),
  wire(json) {
    showNews((wire = JSON.parse(json)));
    showLastResult(wire.last_result);
  },
  board(json) {
    board = JSON.parse(json);
    if (board.map !== null && board.map !== mapName) [mapName, camera.subject] = [board.map, "land"];
    showScores(board, follower.occupant);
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
  document.body.classList.toggle("stale", !isLive);
});

byId("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => (camera.subject = "land");
byId("stop-following").onclick = () => camera.release();
byId("scores").onclick = ({ target }) => {
  const button = target instanceof Element ? target.closest("tr")?.querySelector("button") : null;
  const player = board.tanks.find(({ occupant }) => occupant === button?.dataset.occupant);
  if (!player) return;
  follower.toggle(player);
  canvas.scrollIntoView({ block: "nearest", behavior: "smooth" });
};

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const motion = film.at(now) ?? { now_ms: 0, tanks: [], builders: [], shells: [], effects: [] };
  const view = camera.aim(chart.land, follower.update(board, motion));
  if (pen) drawField(pen, ground, view, board, motion);
  if (marked !== follower.occupant) showScores(board, (marked = follower.occupant));
}
requestAnimationFrame(frame);
