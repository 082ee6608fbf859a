// Listens to the monitor's event stream, and opens it again whenever it breaks or falls silent.

const CHECK_MS = 1000;
/** The monitor speaks at least once a second. */
const SILENCE_MS = 6000;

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
    source = new EventSource("events");
    source.onopen = () => onLink(true);
    source.onerror = () => source?.close();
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
