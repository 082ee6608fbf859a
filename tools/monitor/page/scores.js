// Fills in the scores of this game, and the result of the last.

import { byId, fill, make, minutes, nameList, say, styled, timeOf, tinted } from "./dom.js";
import { sideColours, SIDES } from "./palette.js";

/** @import { Board, GameResult, Player, Score, Side } from "./types.js" */

/** @param {Score} score @param {(Node | string)[]} heading */
function row({ bases, pillboxes, kills, deaths }, ...heading) {
  return make("tr", make("td", ...heading), ...[bases, pillboxes, kills, deaths].map((count) => make("td", String(count))));
}

/** Null for a player with no team and no allies. @param {Side} side */
function sideName({ team_name: team, colour, players }) {
  return team !== null || players.length > 1 ? colour : null;
}

/** @param {Player} player @param {boolean} isFollowed */
function playerRow(player, isFollowed) {
  const note = !player.connected ? "away" : player.bot ? "bot" : "";
  const button = make("button", make("bdi", player.name), make("small", note));
  Object.assign(button.dataset, { seat: player.seat, occupant: player.occupant });
  button.setAttribute("aria-pressed", String(isFollowed));
  return row(player, button);
}

/** @param {Board} board @param {string | undefined} followed An occupant. */
export function showScores({ map, tanks, ranking, sides, bases }, followed) {
  say("map-name", map ?? "");
  document.title = map ? `${map} · Bolo` : "Bolo";
  const ranked = ranking.flatMap((seat) => tanks.filter((player) => player.seat === seat));
  const colour = sideColours(tanks);
  const focused = document.activeElement?.getAttribute("data-seat");
  fill("scores", sides.flatMap((side) => {
    const name = sideName(side);
    const players = ranked.filter((it) => it.side === side.side).map((it) => playerRow(it, it.occupant === followed));
    const rows = name === null ? players : [styled("total", row(side, name)), ...players.map((it) => styled("member", it))];
    return rows.map((it) => tinted(it, colour(side.side)));
  }));
  const refocused = document.querySelector(`[data-seat="${focused}"]`);
  if (refocused instanceof HTMLElement) refocused.focus({ preventScroll: true });
  byId("no-players").hidden = tanks.length > 0;
  const owned = ranked.flatMap(({ seat, bases }) => Array.from({ length: bases }, () => colour(seat)));
  fill("shares", bases.map((_, index) => (owned[index] ? tinted(make("i"), owned[index]) : make("i"))));
}

/** @param {GameResult | null} result */
export function showLastResult(result) {
  byId("result").hidden = result === null;
  if (result === null) return;
  const { unix_time: at, map, seconds_played: played, winners, sides } = result;
  fill("result-when", [new Text("Ended "), timeOf(at)]);
  const outcome = winners.length > 0 ? ["Won by ", make("b", ...nameList(winners))] : ["A draw"];
  fill("result-text", [make("span", ...outcome, " on ", make("bdi", map), `, after ${minutes(played)}`)]);
  fill("result-sides", sides.map((side) => {
    const [name, players] = [sideName(side), nameList(side.players)];
    return tinted(name === null ? row(side, ...players) : row(side, name, make("small", ...players)), SIDES[side.colour]);
  }));
}
