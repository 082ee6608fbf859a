// Gives each open tab a number of its own, by which it has its own key. A reload keeps the number.
//
// Web Locks would do, but a page from a station on a LAN is not on HTTPS, and does not get them.

const OWN = "bolo-tab";
/** A tab in the middle of a slow frame takes a while to answer. */
const ANSWER_MS = 1500;

/** Local storage has this while a tab has the number, and still has it if that tab was killed. */
const mark = (/** @type {number} */ tab) => `bolo-tab-${tab}`;

/** @returns {Promise<number>} */
export async function claimTabNumber() {
  const channel = new BroadcastChannel(OWN);
  try {
    // A duplicated tab has the same session storage as the first.
    let tab = Number(sessionStorage.getItem(OWN)) || 1;
    while (await isTaken(channel, tab)) tab += 1;
    const id = String(Math.random());
    localStorage.setItem(mark(tab), id);
    // A tab that was frozen could not answer, and another may have taken its number.
    const isOurs = () => (localStorage.getItem(mark(tab)) ?? id) === id;
    const hold = () => (isOurs() ? localStorage.setItem(mark(tab), id) : location.reload());
    sessionStorage.setItem(OWN, String(tab));
    channel.onmessage = ({ data }) => data.asks === tab && channel.postMessage({ has: tab });
    addEventListener("pagehide", () => isOurs() && localStorage.removeItem(mark(tab)));
    addEventListener("pageshow", hold);
    document.addEventListener("visibilitychange", () => document.hidden || hold());
    return tab;
  } catch {
    // With storage turned off no key is kept, so every tab is a new player.
    return 1;
  }
}

/**
 * @param {BroadcastChannel} channel
 * @param {number} tab
 * @returns {Promise<boolean> | boolean}
 */
function isTaken(channel, tab) {
  if (localStorage.getItem(mark(tab)) === null) return false;
  channel.postMessage({ asks: tab });
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => data.has === tab && resolve(true);
    setTimeout(() => resolve(false), ANSWER_MS);
  });
}
