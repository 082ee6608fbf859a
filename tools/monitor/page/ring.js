// Fills in the ring's panel: its stations, lap times and failures.

import { byId, fill, make, nameList, say, styled, timeOf } from "./dom.js";

/** @import { Failure, Health } from "./types.js" */

/** @param {Health} health */
export function showRing({ stations, remotes, ring }) {
  const trouble = ring.paused ?? (ring.mending ? "Mending" : null);
  say("ring-state", trouble ?? (stations.length === 1 ? "1 station" : `${stations.length} stations`));
  byId("ring-state").classList.toggle("trouble", trouble !== null);
  fill("stations", stations.map(({ name, role, here }) =>
    Object.assign(make("li", make("bdi", name)), { title: role }, { className: here ? "here" : "" })));
  fill("remotes", remotes.map(({ name }) => make("li", make("bdi", name), make("small", "remote"))));

  const laps = ring.recent_laps;
  const span = Math.max(10, ...laps.map(([ago]) => ago));
  const top = 10 * Math.ceil(Math.max(1, ...laps.map(([, , longest]) => longest)) / 9);
  const point = (/** @type {number} */ ago, /** @type {number} */ ms) => `${100 - (100 * ago) / span},${100 - (100 * ms) / top}`;
  const means = laps.map(([ago, mean]) => point(ago, mean));
  byId("lap-line").setAttribute("points", means.join(" "));
  byId("lap-area").setAttribute("points", [...laps.map(([ago, , longest]) => point(ago, longest)), ...means.reverse()].join(" "));
  say("lap-scale", `Mean and longest lap, last ${span} s, 0 to ${top} ms`);
  say("lap-now", `Now ${ring.lap_ms.toFixed(1)} ms`);

  fill("failures", [...ring.failures].reverse().map((failure, index) => failureItem(failure, index === 0 && trouble !== null)));
}

/**
 * Who was lost, why, and whether they are back. It is "mended" only if it cost nobody.
 * @param {Failure} failure @param {boolean} mayBeStopped Whether the ring may still be stopped by it.
 */
function failureItem({ unix_time: at, cause, lasted_ms: lasted, stopped_ring: stoppedRing, lost }, mayBeStopped) {
  const gone = lost.filter((it) => it.back_unix_time === null).map((it) => it.name);
  const what = lost.length === 0
    ? [cause[0].toUpperCase() + cause.slice(1)]
    : [make("b", ...nameList(lost.map((it) => it.name))), " dropped out", stoppedRing ? `: ${cause}` : ""];
  /** @type {(Node | string)[]} */
  const outcome = [];
  for (const { name, back_unix_time: back } of lost) {
    if (back !== null) outcome.push(make("bdi", name), " came back at ", timeOf(back), ". ");
  }
  if (gone.length > 0) outcome.push(...nameList(gone), gone.length === 1 ? " has" : " have", " not come back. ");
  if (lasted === null) {
    outcome.push(mayBeStopped ? "The ring is stopped." : "");
  } else if (stoppedRing) {
    const took = lasted < 1000 ? `${Math.ceil(lasted)}\u00a0ms` : `${(lasted / 1000).toFixed(1)}\u00a0s`;
    outcome.push(lost.length === 0 ? `The ring was mended in ${took}.` : `Play stopped for ${took}.`);
  }
  const isOpen = gone.length > 0 || (lasted === null && mayBeStopped);
  return styled(isOpen ? "open" : "", make("li", timeOf(at), make("span", ...what, make("small", ...outcome))));
}
