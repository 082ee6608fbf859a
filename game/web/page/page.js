// What the client asks of this page. game/client/src/page.rs has the other side.

export { askForFile, download, isAskingForFile, takeUpload } from "./files.js";
export { setFrameInterval } from "./frames.js";
export { setFieldBottom, setTyping } from "./keyboard.js";

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function hasStation() {
  return document.documentElement.dataset.station === "yes";
}

/**
 * Covers the game with a message.
 * @param {string} text
 */
export function showNotice(text, canClose = false) {
  element("notice-text").textContent = text;
  element("notice").hidden = false;
  element("notice-close").hidden = !canClose;
  element("notice-close").onclick = () => {
    element("notice").hidden = true;
    element("glcanvas").focus();
  };
}

/** @param {string} json */
export function report(json) {
  // Later, so that a listener never runs inside the client.
  queueMicrotask(() => dispatchEvent(new CustomEvent("bolo", { detail: JSON.parse(json) })));
}

/** @param {boolean} hasUnsavedWork */
export function setUnsaved(hasUnsavedWork) {
  if (hasUnsavedWork !== !!onbeforeunload) onbeforeunload = hasUnsavedWork ? (event) => event.preventDefault() : null;
}

/** @param {boolean} isFullScreen */
export function setFullScreen(isFullScreen) {
  if (!isFullScreen && document.fullscreenElement) void document.exitFullscreen();
  // A stored setting cannot fill the screen: only a key or a click can.
  if (isFullScreen && navigator.userActivation?.isActive) void document.documentElement.requestFullscreen?.();
}
