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

/**
 * By name, as the window has them. Gold is for what nobody owns.
 * @type {Record<string, string>}
 */
export const SIDES = {
  Green: "#2fd673", Red: "#f4473e", Blue: "#3d8bff", Violet: "#b45cff",
  Orange: "#ff8c1a", Cyan: "#22e0e0", Pink: "#ff7ac8", White: "#f6f6f2",
  Lime: "#b6e63c", Indigo: "#5c4fe0", Brown: "#b5654a", Teal: "#0f9e8e",
  Magenta: "#d1249b", Sky: "#9fc4ff", Peach: "#ffc2a1", Grey: "#8d99a6",
};

/**
 * Gives each seat's colour.
 * @param {Player[]} players
 * @returns {(seat: number | null) => string}
 */
export function sideColours(players) {
  return (seat) => SIDES[players.find((it) => it.seat === seat)?.colour ?? ""] ?? NEUTRAL;
}
