// Shows the ways into the game: in this browser, or with the program.

import { byId, say } from "./dom.js";

/** @import { JoinDetails } from "./types.js" */

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/** @param {JoinDetails | null} details Null if the station lets nobody in. */
export function showJoin(details) {
  byId("join").hidden = false;
  byId("ways-in").hidden = details === null;
  byId("watch").hidden = !details?.spectators;
  // A visitor who came through a proxy cannot reach a port that is only on loopback.
  const isOutOfReach = details?.loopback && !LOOPBACK.test(location.hostname);
  byId("join-installed").hidden = details === null || details.remote || !!isOutOfReach;
  if (details === null) return say("join-note", "Nobody can join the game through this station.");

  const address = `${location.hostname}:${details.port}`;
  // A shell would take the brackets of an IPv6 address for a pattern.
  const typed = address.startsWith("[") ? `"${address}"` : address;
  say("join-command", `bolo join ${typed}${details.password ? " --password PASSWORD" : ""}`);
  const notes = [
    details.remote && "This station passes you on to another. That works only if one on the ring serves browsers.",
    details.locked && "The host has locked the game, so newcomers cannot join for now.",
    details.password && "You need the game's password. Ask whoever runs it.",
  ];
  say("join-note", notes.filter(Boolean).join(" "));
}
