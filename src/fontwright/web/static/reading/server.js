// Talking to the server. Every step may safely be sent twice, so a request is repeated until it gets through.
// A deletion is not: by then the reader may have thought better of it.

import { byId, pause } from "../dom.js";

const RETRY_MS = 700;
const UNSENT = `fontwright unsent ${location.pathname}`;
const TAB = crypto.getRandomValues(new Uint32Array(4)).join("-");
const OFFLINE = "Waiting for Fontwright. Nothing is lost. This page carries on when the server is back.";
const UNCONFIRMED = "The server did not confirm that, and it will not be sent again. Try once the server is back.";

export const NOT_FOUND = 404;
export const OUT_OF_STEP = 409;
const TRY_LATER = [429, 502, 503, 504];

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(path, options = {}) {
  for (;;) {
    let response, bytes;
    try {
      response = await fetch(path, options);
      bytes = await response.arrayBuffer();
    } catch {
      response = null;
    }
    const json = () => JSON.parse(new TextDecoder().decode(bytes));
    // A proxy's refusal is not JSON.
    const explained = response && !response.ok && response.headers.get("Content-Type") === "application/json";
    const error = explained && json().error;
    const waiting = response === null || TRY_LATER.includes(response.status) ? error || OFFLINE : "";
    if (waiting && options.method === "DELETE") throw new Refusal(response?.status, UNCONFIRMED);
    if (byId("connection").textContent !== waiting) byId("connection").textContent = waiting;
    if (waiting) {
      await pause(RETRY_MS);
    } else if (response.ok) {
      return { bytes, json, headers: response.headers };
    } else {
      throw new Refusal(response.status, error || `The server failed, with status ${response.status}.`);
    }
  }
}

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive: true };
  return (await request(path, options)).json();
}

/** A browser may keep no site data, or have no room left. A result then outlives the server, but not the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const forget = (key) => withStorage((storage) => storage.removeItem(key));

/** End a step of a trial. */
export const report = (number, step, result) => deliver(`trials/${number}/${step}`, result);

/** Gives the new status. Until the server has the result, the browser keeps it. */
async function deliver(path, result) {
  const body = JSON.stringify(result);
  withStorage((storage) => storage.setItem(UNSENT + path, body));
  try {
    return await post(path, body);
  } finally {
    forget(UNSENT + path);
  }
}

/** First delivers what a reloaded page, or another tab, could not. */
export async function getStatus() {
  for (const [key, body] of withStorage(Object.entries) ?? []) {
    if (!key.startsWith(UNSENT)) continue;
    await post(key.slice(UNSENT.length), body).finally(() => forget(key));
  }
  return (await request("status")).json();
}

export async function getFont(path) {
  const { bytes, headers } = await request(path);
  const [layout, columnPx] = ["Font-Style", "Column-Px"].map((name) => JSON.parse(headers.get(name)));
  return { bytes, layout, columnPx, digest: headers.get("Font-Digest") };
}

export const start = (number, font, room) =>
  post(`trials/${number}/start`, JSON.stringify({ tab: TAB, font_digest: font.digest, room }));

export const takeRoute = (route) => post("route", JSON.stringify({ route }));

export const pick = (number, picked) => deliver(`choices/${number}`, { picked });

export const getUsual = async () => (await request("usual")).json();

export const setUsual = (change) => post("usual", JSON.stringify(change));

export const getFamilies = async () => (await request("families")).json();

export const requestBlocks = (blocks) => post("blocks", JSON.stringify({ blocks }));

const named = async (path, name, options) => (await request(`${path}?${new URLSearchParams({ name })}`, options)).json();

export const getTexts = async () => (await request("texts")).json();

export const addText = (name, bytes) => named("text", name, { method: "POST", body: bytes });

export const previewText = (name) => named("texts/preview", name);

export const removeText = (name) => named("texts", name, { method: "DELETE" });

export const deleteReader = () => request("./", { method: "DELETE" });
