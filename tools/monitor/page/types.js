// What the monitor sends. docs/reference/web-page.md describes each field.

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
 * @property {string} occupant
 * @property {number} side
 * @property {number | null} team
 * @property {string} colour
 * @property {number} place
 * @property {boolean} bot
 * @property {boolean} connected
 * @property {boolean} alive
 * @property {number} kills
 * @property {number} deaths
 * @property {number} bases
 * @property {number} pillboxes
 *
 * @typedef {{ bases: number, pillboxes: number, kills: number, deaths: number }} Score
 * @typedef {Score & { side: number, team_name: string | null, colour: string, place: number, players: string[] }} Side
 *
 * @typedef {object} GameResult
 * @property {number} unix_time
 * @property {string} map
 * @property {number} seconds_played
 * @property {string[]} winners
 * @property {Side[]} sides
 *
 * @typedef {object} JoinDetails
 * @property {number} port
 * @property {boolean} loopback
 * @property {boolean} remote
 * @property {boolean} password
 * @property {boolean} locked
 * @property {boolean} spectators
 *
 * @typedef {object} Board
 * @property {string | null} map
 * @property {Player[]} tanks
 * @property {number[]} ranking
 * @property {Side[]} sides
 * @property {(Point & { owner: number | null })[]} bases
 * @property {(Point & { owner: number | null, armour: number })[]} pillboxes
 *
 * @typedef {object} Wire
 * @property {{ unix_time: number, from: string | null, text: string }[]} news
 * @property {GameResult | null} last_result
 * @property {{ name: string, role: string }[]} onlookers
 *
 * @typedef {object} Clock
 * @property {"joining" | "lobby" | "waiting" | "playing" | "over"} phase
 * @property {number} seconds_played
 * @property {number | null} seconds_left
 * @property {number | null} seconds_to_win
 * @property {string[]} winners
 *
 * @typedef {object} Failure
 * @property {number} unix_time
 * @property {string} cause
 * @property {number | null} lasted_ms
 * @property {boolean} stopped_ring
 * @property {{ name: string, back_unix_time: number | null }[]} lost
 *
 * @typedef {object} Ring
 * @property {number} lap_ms
 * @property {[number, number, number][]} recent_laps
 * @property {boolean} mending
 * @property {string | null} paused
 * @property {Failure[]} failures
 *
 * @typedef {object} Health
 * @property {{ name: string, role: string, here: boolean }[]} stations
 * @property {{ name: string }[]} remotes
 * @property {Ring} ring
 * @property {number} browsers
 */

export {};
