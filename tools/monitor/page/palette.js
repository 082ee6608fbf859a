// The game's own colours, and one for each side.

/** @import { Player } from "./types.js" */

export const INK = "#121a24";
export const TEXT = "#f6f3e4";
export const SEA = "#174572";
export const FOAM = "#e4f6f2";
export const CONCRETE = "#c5c8c2";
export const STEEL = "#76828e";
export const GUNMETAL = "#2e353f";
export const TIMBER = "#b0854f";
export const NEUTRAL = "#f5c744";

/** The first eight are those that a spectator's window has. Gold is for what nobody owns. */
const SIDES = [
  "#f4473e", "#3d8bff", "#f6f6f2", "#b45cff", "#ff8c1a", "#22e0e0", "#ff7ac8", "#2fd673",
  "#b6e63c", "#5c4fe0", "#b5654a", "#0f9e8e", "#d1249b", "#9fc4ff", "#ffc2a1", "#8d99a6",
];

/**
 * Gives each seat's colour: its team's, or else its side's lowest seat's if that is free.
 * @param {Player[]} players
 * @returns {(seat: number | null) => string}
 */
export function liveries(players) {
  const leaders = players.filter(({ seat, side }) => seat === side);
  leaders.sort((a, b) => Number(a.team === null) - Number(b.team === null));
  /** @type {Map<number | undefined, string>} */
  const bySide = new Map();
  for (const { seat, team } of leaders) {
    const free = SIDES.filter((colour) => ![...bySide.values()].includes(colour));
    bySide.set(seat, free.find((colour) => colour === SIDES[team ?? seat]) ?? free[free.length - 1]);
  }
  return (seat) => bySide.get(players.find((it) => it.seat === seat)?.side) ?? NEUTRAL;
}
