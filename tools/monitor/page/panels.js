// Fills in the clock, the banner, the news and the onlookers.

import { byId, fill, make, minutes, nameList, say, timeOf } from "./dom.js";

/** @import { Clock, Wire } from "./types.js" */

/** @param {Clock} clock */
export function showClock({ phase, seconds_left: left, seconds_played: played, seconds_to_win: toWin, winners }) {
  const [label, banner] = {
    joining: ["Joining", "Joining the game"],
    lobby: ["Lobby", "The players are gathering in the lobby"],
    waiting: ["Starts in", "The game is about to start"],
    playing: [left === null ? "Played" : "Time left", toWin === null ? "" : `One side holds every base, and wins in ${toWin} s`],
    over: ["Game over", winners.length > 0 ? "Game over: won by " : "Game over: a draw"],
  }[phase];
  say("phase", label);
  say("clock", phase === "joining" || phase === "lobby" ? "" : minutes(left ?? played));
  fill("banner", [new Text(banner), ...nameList(winners)]);
  byId("banner").hidden = banner === "";
}

/** @param {Wire} wire */
export function showNews({ news }) {
  fill("news", [...news].reverse().map(({ unix_time: at, from, text }) => {
    const words = from === null ? [text] : [make("b", make("bdi", from), ": "), make("bdi", text)];
    return make("li", timeOf(at), make("span", ...words));
  }));
}

/** @param {Wire} wire @param {number} browsers */
export function showOnlookers({ onlookers }, browsers) {
  const stations = onlookers.map(({ name, role }) => make("li", make("bdi", name), make("small", role)));
  fill("onlookers", [...stations, make("li", browsers === 1 ? "1 browser" : `${browsers} browsers`)]);
}
