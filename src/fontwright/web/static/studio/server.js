// Talking to the server.

import { byId, element } from "../dom.js";

const SAVING_MS = 60_000; // for which the browser may still be reading a file
const OFFLINE = "Fontwright does not answer. If it has stopped, run “fontwright studio” again and reload this page.";

/** A refusal throws the server's own sentence, with its `suggestions` if it is about unknown words. */
export async function request(path, query = {}, options = {}) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, options).catch((error) => {
    throw options.signal?.aborted ? error : new Error(OFFLINE);
  });
  if (response.ok) return response;
  const { error, suggestions } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? `The server refused that, with status ${response.status}.`), { suggestions });
}

export const json = async (...call) => (await request(...call)).json();

export function saveAs(blob, fileName) {
  const url = URL.createObjectURL(blob);
  element("a", { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), SAVING_MS);
}

/** Saves the file that the server answers with, and resolves to its name. */
export async function download(...call) {
  const response = await request(...call);
  const [, fileName] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  saveAs(await response.blob(), fileName);
  return fileName;
}

/** A handler that shows an error in that element, unless the work was only called off. */
export const reportIn = (id) => (error) => {
  if (error.name !== "AbortError") byId(id).textContent = error.message;
};

/** A function that gives a new signal at each call, and aborts the one before. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** Before a file is read or sent. */
export function requireUploadable({ name, size }) {
  if (size <= about.max_upload_bytes) return;
  throw new Error(`${name} is larger than ${about.max_upload_bytes / 1e6} MB, the limit for a font here.`);
}

export const about = await json("studio/about").catch((error) => {
  reportIn("trouble")(error);
  throw error;
});
