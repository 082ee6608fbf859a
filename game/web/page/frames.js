// Skips the frames that the client has no use for, so that an idle menu spares the battery.

/** Any shorter interval means every frame that the display shows. */
const EVERY_FRAME_MS = 20;

let intervalMs = 0;
let lastFrameAt = 0;
let hasInput = false;

/** @param {number} millis */
export function setFrameInterval(millis) {
  intervalMs = millis;
}

/**
 * The client's functions, for miniquad's script to call. All but `frame` bring input.
 * @param {MiniquadExports} exports
 * @returns {MiniquadExports}
 */
export function paced(exports) {
  /** @type {MiniquadExports} */
  const wrapped = {};
  for (const [name, call] of Object.entries(exports)) {
    wrapped[name] = (...values) => {
      hasInput = true;
      return call(...values);
    };
  }
  wrapped.frame = () => {
    const now = performance.now();
    if (hasInput || intervalMs < EVERY_FRAME_MS || now >= lastFrameAt + intervalMs) {
      [lastFrameAt, hasInput] = [now, false];
      exports.frame();
    }
  };
  return wrapped;
}
