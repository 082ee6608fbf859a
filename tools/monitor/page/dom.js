// Builds the page's elements. All text goes in as text nodes, never as markup.

const LIST = new Intl.ListFormat("en");

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} tag @param {(Node | string)[]} children */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {string} colour */
export function tinted(element, colour) {
  element.style.setProperty("--side", colour);
  return element;
}

/**
 * Replaces only the children that differ, so that selected text and the focus stay.
 * @param {string} id @param {Node[]} children
 */
export function fill(id, children) {
  const parent = byId(id);
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  fill(id, [new Text(text)]);
}

/** @param {string} className @param {HTMLElement} element */
export function styled(className, element) {
  return Object.assign(element, { className });
}

/**
 * "A, B, and C". Each name is isolated, or those written from right to left would run together.
 * @param {string[]} names
 * @returns {Node[]}
 */
export function nameList(names) {
  return LIST.formatToParts(names).map(({ type, value }) => (type === "element" ? make("bdi", value) : new Text(value)));
}

/** The visitor's time of day, after the date if that is not today. @param {number} unixTime */
export function timeOf(unixTime) {
  const date = new Date(unixTime * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? "" : `${date.toLocaleDateString([], { month: "short", day: "numeric" })}, `;
  const time = make("time", day + date.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" }));
  time.setAttribute("datetime", date.toISOString());
  return time;
}

/** As a clock shows it. @param {number} total In seconds. */
export function minutes(total) {
  const [hours, ...rest] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const padded = rest.map((part) => String(part).padStart(2, "0"));
  return (hours > 0 ? [hours, ...padded] : padded).join(":");
}
