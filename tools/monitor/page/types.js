// What the monitor sends. docs/web-page.md describes each field.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { heading: number }} Pose
 * @typedef {Pose & { seat: number, afloat: boolean }} Vehicle
 * @typedef {Pose & { seat: number, parachuting: boolean }} Builder
 * @typedef {Pose & { speed: number }} Shell
 * @typedef {Pose & { kind: string, progress: number }} Effect
 *
 * @typedef {object} Motion
 * @property {number} now_ms
 * @property {Vehicle[]} tanks
 * @property {Builder[]} builders
 * @property {Shell[]} shells
 * @property {Effect[]} effects
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number} side
 * @property {number | null} team
 * @property {number} place
 * @property {boolean} bot
 * @property {boolean} connected
 * @property {boolean} alive
 * @property {number} kills
 * @property {number} deaths
 * @property {number} bases
 * @property {number} pillboxes
 *
 * @typedef {object} Board
 * @property {string | null} map
 * @property {Player[]} tanks
 * @property {number[]} ranking
 * @property {(Point & { owner: number | null })[]} bases
 * @property {(Point & { owner: number | null, armour: number })[]} pillboxes
 *
 * @typedef {object} Wire
 * @property {{ from: string | null, text: string }[]} news
 * @property {{ name: string, role: string }[]} onlookers
 *
 * @typedef {object} Clock
 * @property {"joining" | "lobby" | "waiting" | "playing" | "over"} phase
 * @property {number} seconds_played
 * @property {number | null} seconds_left
 * @property {number | null} seconds_to_win
 * @property {string[]} winners
 *
 * @typedef {object} Ring
 * @property {number} lap_ms
 * @property {[number, number, number][]} recent_laps
 * @property {boolean} mending
 * @property {string | null} paused
 * @property {{ unix_time: number, cause: string, lasted_ms: number | null }[]} failures
 *
 * @typedef {object} Health
 * @property {{ name: string, role: string, here: boolean }[]} stations
 * @property {Ring} ring
 * @property {number} browsers
 */

export {};
