// Files that come into the page, by a dialog, a drop or a link, and those that go out as downloads.

import { showNotice } from "./page.js";

/** @typedef {{ name: string, bytes: Uint8Array }} Upload */

/** The largest recording. The client has lower limits for maps and pictures. */
const MOST_BYTES = 256 * 1024 * 1024;
const TOO_LARGE = "it is larger than 256 MiB";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("choose"));
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("file"));

/** What waits for the client. @type {{ asked?: Upload, unasked?: Upload }} */
const waiting = {};

export function acceptFiles() {
  window.ondrop = async (event) => {
    event.preventDefault();
    waiting.unasked = await read(event.dataTransfer?.files[0]);
  };
  chooser.onchange = async () => {
    waiting.asked = await read(chooser.files?.[0]);
    dialog.close();
  };
  dialog.onclose = () => document.getElementById("glcanvas")?.focus();
}

/** @param {string} title */
export function askForFile(title) {
  /** @type {HTMLElement} */ (dialog.firstElementChild).textContent = title;
  chooser.value = "";
  dialog.showModal();
}

export function isAskingForFile() {
  return dialog.open;
}

/** @param {boolean} wasAskedFor */
export function takeUpload(wasAskedFor) {
  const kind = wasAskedFor ? "asked" : "unasked";
  const upload = waiting[kind];
  delete waiting[kind];
  return upload;
}

/**
 * Fetches the recording that the page's address names.
 * @param {string} link
 */
export async function openLink(link) {
  try {
    const response = await fetch(link, { credentials: "omit" }).catch(() => {
      throw new Error("its site does not answer, or does not let other sites read it");
    });
    if (!response.ok) throw new Error(`its site answered ${response.status}`);
    let received = 0;
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const limit = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        if (received > MOST_BYTES) throw new Error(TOO_LARGE);
        stream.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(limit)).arrayBuffer();
    waiting.unasked = { name: "shared.bolorec", bytes: new Uint8Array(bytes) };
  } catch (error) {
    showNotice(`The replay at ${link} cannot be opened: ${/** @type {Error} */ (error).message}.`, true);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {File | undefined} file
 * @returns {Promise<Upload | undefined>}
 */
async function read(file) {
  try {
    if (file && file.size > MOST_BYTES) throw new Error(TOO_LARGE);
    return file && { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    showNotice(`${file?.name} cannot be opened: ${/** @type {Error} */ (error).message}.`, true);
    return undefined;
  }
}
