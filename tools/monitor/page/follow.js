// Follows one player with the camera, and says why when there is no tank to show.

import { byId, fill, make } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Film } from "./motion.js" */
/** @import { Board, Motion, Player, Point } from "./types.js" */

export class Follower {
  #camera;
  #film;
  /** @type {Player | undefined} As last listed. */
  #player;

  /** @param {Camera} camera @param {Film} film */
  constructor(camera, film) {
    this.#camera = camera;
    this.#film = film;
  }

  /** Who is followed. It is not a seat, which passes to the next player. */
  get occupant() {
    return this.#camera.subject === "tank" ? this.#player?.occupant : undefined;
  }

  /** @param {Player} player Followed, or let go if they were. */
  toggle(player) {
    if (player.occupant === this.occupant) return this.#camera.release();
    this.#player = player;
    this.#camera.awaitTank();
  }

  /**
   * Says how the player is, and gives their tank if it can be seen.
   * @param {Board} board @param {Motion} motion
   * @returns {Point | undefined}
   */
  update(board, motion) {
    byId("following").hidden = this.occupant === undefined;
    if (!this.#player || this.occupant === undefined || board.map === null) return undefined;
    const listed = board.tanks.find(({ occupant }) => occupant === this.occupant);
    this.#player = listed ?? this.#player;
    const tank = listed?.alive ? motion.tanks.find(({ seat }) => seat === listed.seat) : undefined;
    // A tank that is destroyed or under forest is soon back, so only an absence gives up the view.
    if (!listed?.connected) this.#camera.awaitTank();
    const name = make("bdi", this.#player.name);
    const isSeen = listed?.alive && this.#film.hasTank(listed.seat);
    fill("following-text", isSeen ? [new Text("Following "), name] : [name, new Text(whyUnseen(listed))]);
    return tank;
  }
}

/** @param {Player | undefined} player */
function whyUnseen(player) {
  if (!player) return " has left the game";
  if (!player.connected) return " is away";
  return player.alive ? " is hidden in the forest" : " is waiting for a tank";
}
