// Listens to the monitor's event stream, and opens it again whenever it breaks or falls silent.

const CHECK_MS = 1000;
/** The monitor speaks at least once a second. */
const SILENCE_MS = 6000;
/** The monitor's answers to a wrong token, and to a browser outside the game's networks. */
const DENIED = [401, 403];

/**
 * @param {Record<string, (json: string) => void>} handlers By the event's name.
 * @param {(isLive: boolean) => void} onLink
 */
export function listen(handlers, onLink) {
  /** @type {EventSource | undefined} */
  let source;
  let heardAt = 0;

  function check() {
    const isSound = source?.readyState !== EventSource.CLOSED && performance.now() - heardAt < SILENCE_MS;
    if (source && isSound && !document.hidden) return;
    source?.close();
    if (source) onLink(false);
    source = undefined;
    // A page that nobody sees should cost the monitor nothing.
    if (document.hidden) return;
    heardAt = performance.now();
    source = new EventSource(`events${location.search}`);
    source.onopen = () => onLink(true);
    source.onerror = () => {
      // A stream that broke is still connecting. One that was answered with an error is closed.
      if (source?.readyState === EventSource.CLOSED) void reloadIfDenied();
      source?.close();
    };
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        heardAt = performance.now();
        handle(event.data);
      });
    }
  }

  check();
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

/** Shows the monitor's own explanation, where this page would say "Reconnecting" for ever. */
async function reloadIfDenied() {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (reply && DENIED.includes(reply.status)) location.reload();
}
