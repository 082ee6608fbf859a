// Fills in the header and the panels. All text goes in as text nodes, never as markup.

import { liveries } from "./palette.js";

/** @import { Board, Clock, Health, Wire } from "./types.js" */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} tag @param {(Node | string)[]} children */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {string} colour */
function tinted(element, colour) {
  element.style.setProperty("--side", colour);
  return element;
}

/**
 * Replaces only the children that differ, so that selected text and the focus stay.
 * @param {string} id @param {Node[]} children
 */
function fill(id, children) {
  const parent = byId(id);
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  fill(id, [new Text(text)]);
}

/** @param {number} total */
function minutes(total) {
  const [hours, ...rest] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const padded = rest.map((part) => String(part).padStart(2, "0"));
  return (hours > 0 ? [hours, ...padded] : padded).join(":");
}

/** @param {Clock} clock */
export function showClock({ phase, seconds_left: left, seconds_played: played, seconds_to_win: toWin, winners }) {
  const [name, banner] = {
    joining: ["Joining", "The monitor is joining the game"],
    lobby: ["Lobby", "The players are gathering in the lobby"],
    waiting: ["Starts in", "The game is about to start"],
    playing: [left === null ? "Played" : "Time left", toWin === null ? "" : `One side holds every base, and wins in ${toWin} s`],
    over: ["Game over", winners.length > 0 ? `Game over: won by ${new Intl.ListFormat("en").format(winners)}` : "Game over: a draw"],
  }[phase];
  say("phase", name);
  say("clock", phase === "joining" || phase === "lobby" ? "" : minutes(left ?? played));
  say("banner", banner);
  byId("banner").hidden = banner === "";
}

/** @param {Board} board @param {unknown} followed */
export function showScores({ map, tanks, ranking, bases }, followed) {
  say("map-name", map ?? "");
  document.title = map ? `${map} · Bolo` : "Bolo";
  const ranked = ranking.flatMap((seat) => tanks.filter((player) => player.seat === seat));
  const colour = liveries(tanks);
  const focused = document.activeElement?.getAttribute("data-seat");
  fill("scores", ranked.map((player) => {
    const note = !player.connected ? "away" : player.bot ? "bot" : "";
    const button = tinted(make("button", make("bdi", player.name), make("small", note)), colour(player.seat));
    button.dataset.seat = String(player.seat);
    button.setAttribute("aria-pressed", String(player.seat === followed));
    const counts = [player.bases, player.pillboxes, player.kills, player.deaths];
    return make("tr", make("td", button), ...counts.map((count) => make("td", String(count))));
  }));
  const refocused = document.querySelector(`[data-seat="${focused}"]`);
  if (refocused instanceof HTMLElement) refocused.focus({ preventScroll: true });
  byId("no-players").hidden = tanks.length > 0;
  const owned = ranked.flatMap(({ seat, bases }) => Array.from({ length: bases }, () => colour(seat)));
  fill("shares", bases.map((_, index) => (owned[index] ? tinted(make("i"), owned[index]) : make("i"))));
}

/** @param {Wire} wire */
export function showNews({ news }) {
  fill("news", [...news].reverse().map(({ from, text }) =>
    from === null ? make("li", text) : make("li", make("b", make("bdi", from), ": "), make("bdi", text))));
}

/** @param {Wire} wire @param {number} browsers */
export function showOnlookers({ onlookers }, browsers) {
  const stations = onlookers.map(({ name, role }) => make("li", make("bdi", name), make("small", role)));
  fill("onlookers", [...stations, make("li", browsers === 1 ? "1 browser" : `${browsers} browsers`)]);
}

/** @param {Health} health */
export function showRing({ stations, ring }) {
  const trouble = ring.paused ?? (ring.mending ? "Mending" : null);
  say("ring-state", trouble ?? (stations.length === 1 ? "1 station" : `${stations.length} stations`));
  byId("ring-state").classList.toggle("trouble", trouble !== null);
  fill("stations", stations.map(({ name, role, here }) =>
    Object.assign(make("li", make("bdi", name)), { title: role }, { className: here ? "here" : "" })));

  const laps = ring.recent_laps;
  const span = Math.max(10, ...laps.map(([ago]) => ago));
  const top = 10 * Math.ceil(Math.max(1, ...laps.map(([, , longest]) => longest)) / 9);
  const point = (/** @type {number} */ ago, /** @type {number} */ ms) => `${100 - (100 * ago) / span},${100 - (100 * ms) / top}`;
  const means = laps.map(([ago, mean]) => point(ago, mean));
  byId("lap-line").setAttribute("points", means.join(" "));
  byId("lap-area").setAttribute("points", [...laps.map(([ago, , longest]) => point(ago, longest)), ...means.reverse()].join(" "));
  say("lap-scale", `Mean and longest lap, last ${span} s, 0 to ${top} ms`);
  say("lap-now", `Now ${ring.lap_ms.toFixed(1)} ms`);

  fill("failures", [...ring.failures].reverse().map(({ unix_time: at, cause, lasted_ms: lasted }) => {
    const when = new Date(at * 1000).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "numeric", second: "numeric" });
    return make("li", make("time", when), cause, make("small", lasted === null ? "" : ` (mended in ${Math.round(lasted)} ms)`));
  }));
}
