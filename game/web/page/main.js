// Loads the client and starts it, or says why that cannot be done.

import load, { start } from "./bolo.js";
import { acceptFiles, openLink } from "./files.js";
import { paced } from "./frames.js";
import { takeKeys } from "./keyboard.js";
import { element, hasStation, showNotice } from "./page.js";
import { claimTabNumber } from "./tab.js";

/** A denser screen costs more to paint than anyone can see. */
const MOST_PIXELS_PER_POINT = 2;

function hasWebGl() {
  const gl = document.createElement("canvas").getContext("webgl");
  const isEnough = ["OES_vertex_array_object", "WEBGL_depth_texture"].every((it) => gl?.getExtension(it));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return isEnough;
}

/** A browser makes no sound until the player has pressed something, and must be asked at that moment. */
function startSoundAtFirstInput() {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const kind of ["keydown", "mousedown", "touchend"]) {
        addEventListener(kind, () => this.state === "running" || super.resume(), { capture: true });
      }
    }

    /** @override */
    async resume() {
      if (navigator.userActivation?.hasBeenActive) await super.resume();
    }
  };
}

async function run() {
  if (!hasWebGl()) {
    showNotice("This browser has no WebGL, which the game needs. Turn on hardware acceleration in its settings, or try another browser.");
    return;
  }
  importObject.env.dpi_scale = dpi_scale = () => Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT);
  register_plugins(plugins);
  const [exports, tab] = await Promise.all([load(), claimTabNumber()]);
  wasm_memory = exports.memory;
  wasm_exports = paced(exports);
  init_plugins(plugins);
  startSoundAtFirstInput();

  const query = new URLSearchParams(location.search);
  const replay = query.get("replay");
  const firstScreen = !hasStation() || replay ? "title" : query.has("watch") ? "watch" : "play";
  start(tab, firstScreen, matchMedia("(pointer: coarse)").matches);
  // A hidden tab gets no frames, and the client would never hear that the keys have been let go.
  document.addEventListener("visibilitychange", () => document.hidden && wasm_exports.frame());
  takeKeys();
  acceptFiles();
  element("notice").hidden = true;
  if (replay) await openLink(replay);
}

addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) showNotice("The game has crashed. Reload the page to go on.");
});
element("glcanvas").addEventListener("webglcontextlost", () => {
  showNotice("The browser has stopped the game's graphics. Reload the page to go on.");
});
run().catch((error) => showNotice(`The game could not be started: ${error.message}`));
