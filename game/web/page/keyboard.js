// Keys and text. While the client wants text, a field of the page has the focus. That gives accents,
// input methods and pasting, and opens a phone's keyboard.

const [SHIFT, CONTROL, ALT] = [1, 2, 4];
/** With Ctrl or Cmd, these are the game's. The rest, such as reloading and pasting, stay the browser's. */
const SHORTCUTS = new Set("adegiosyz");
/** Safari marks only in this way the Enter that confirms a word. */
const INPUT_METHOD = 229;
const BROWSER_KEYS = new Set(["F11", "F12"]);

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));
const form = /** @type {HTMLFormElement} */ (document.getElementById("typing"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("text"));

/** The letters of the field that the client has been given. @type {string[]} */
let sent = [];
let isTouching = matchMedia("(pointer: coarse)").matches;
/** How far down the canvas the client's own field ends, from 0 to 1. */
let fieldBottom = 0;

/**
 * @param {boolean} isTyping
 * @param {boolean} isSecret
 */
export function setTyping(isTyping, isSecret) {
  const type = isSecret ? "password" : "text";
  if (form.hidden === !isTyping && field.type === type) return;
  [form.hidden, field.type] = [!isTyping, type];
  clear();
  // Later, since the change of focus calls into the client, which is in the middle of a frame.
  queueMicrotask(() => (isTyping ? field : canvas).focus());
}

/** @param {number} share */
export function setFieldBottom(share) {
  if (share === fieldBottom) return;
  fieldBottom = share;
  showIfCovered();
}

/** The height of the page that an on-screen keyboard leaves in view. */
function heightInView() {
  return visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
}

function showIfCovered() {
  form.classList.toggle("shown", fieldBottom * innerHeight > heightInView() + 1);
}

export function takeKeys() {
  visualViewport?.addEventListener("resize", showIfCovered);
  canvas.onkeypress = null;
  canvas.onkeydown = field.onkeydown = onKeyDown;
  canvas.onkeyup = field.onkeyup = (event) => release(event.code);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    isTouching = event.pointerType === "touch";
    // It may be choosing another of the client's fields.
    clear();
  };
  canvas.onclick = () => form.hidden || field.focus();
  // An iPhone opens its keyboard only for a field that is focused during a touch.
  canvas.addEventListener("touchend", () => {
    if (form.hidden) return;
    if (heightInView() > innerHeight - 1) field.blur();
    field.focus();
  });
  field.onpaste = (event) => event.stopPropagation();
  field.oninput = (event) => sendText(event instanceof InputEvent && event.isComposing);
  field.addEventListener("compositionend", () => sendText(false));
  form.onsubmit = (event) => {
    event.preventDefault();
    tap("Enter");
    clear();
  };
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isLetter = [...event.key].length === 1;
  if (event.isComposing || event.keyCode === INPUT_METHOD || BROWSER_KEYS.has(event.key)) return;
  if (event.target === field) {
    const isText = !isCommand && (isLetter || ["Dead", "Process", "Unidentified"].includes(event.key));
    const editsField = field.value !== "" && /^(Backspace|Delete|Arrow|Home|End)/.test(event.key);
    if (isText || editsField || (isCommand && event.key === "v")) return;
    if (event.key === "Enter") clear();
  }
  // A key on the screen has no place.
  if (!event.code && event.key === "Backspace") return tap("Backspace");
  const key = event.code && into_sapp_keycode(event.code);
  if (!key) return;
  wasm_exports.key_down(key, (event.shiftKey ? SHIFT : 0) | (isCommand ? CONTROL : 0) | (event.altKey ? ALT : 0), +event.repeat);
  if (isLetter) wasm_exports.key_press(event.key.codePointAt(0) ?? 0);
  // macOS never says that a key was let go under Cmd.
  if (event.metaKey) release(event.code);
  if (!event.altKey && (!isCommand || SHORTCUTS.has(event.key.toLowerCase()))) event.preventDefault();
}

/**
 * Makes the client's text follow the field's. A phone's keyboard changes whole words, and names no keys.
 * @param {boolean} isComposing
 */
function sendText(isComposing) {
  const letters = [...field.value];
  const firstChange = sent.findIndex((letter, place) => letter !== letters[place]);
  const kept = firstChange < 0 ? sent.length : firstChange;
  sent.slice(kept).forEach(() => tap("Backspace"));
  letters.slice(kept).forEach((letter) => wasm_exports.key_press(letter.codePointAt(0) ?? 0));
  sent = letters;
  if (!isComposing && !isTouching) clear();
}

function clear() {
  [field.value, sent] = ["", []];
}

/** @param {string} code */
function tap(code) {
  wasm_exports.key_down(into_sapp_keycode(code) ?? 0, 0, 0);
  release(code);
}

/** @param {string} code */
function release(code) {
  const key = code && into_sapp_keycode(code);
  if (key) wasm_exports.key_up(key, 0);
}
