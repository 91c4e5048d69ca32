// Talking to the server. Every step may safely be sent twice, so a request is repeated until it gets through.

import { byId, pause } from "../dom.js";

const RETRY_MS = 700;
const UNSENT = `fontwright unsent ${location.pathname}`;
const TAB = crypto.getRandomValues(new Uint32Array(4)).join("-");
const OFFLINE = "Waiting for Fontwright. Nothing is lost. This page carries on when the server is back.";

export const NOT_FOUND = 404;
export const OUT_OF_STEP = 409;
const TRY_LATER = [429, 502, 503, 504];

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function request(path, options = {}) {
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

async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body, keepalive: true };
  return (await request(path, options)).json();
}

/** Null where the browser is set to keep no site data. A result then outlives the server, but not the page. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** End a step of a trial, and give the new status. Until the server has the result, the browser keeps it. */
export async function report(number, step, result) {
  const path = `trials/${number}/${step}`;
  const body = JSON.stringify(result);
  storage()?.setItem(UNSENT + path, body);
  try {
    return await post(path, body);
  } finally {
    storage()?.removeItem(UNSENT + path);
  }
}

/** First delivers what a reloaded page, or another tab, could not. */
export async function getStatus() {
  for (const [key, body] of Object.entries(storage() ?? {})) {
    if (!key.startsWith(UNSENT)) continue;
    await post(key.slice(UNSENT.length), body).finally(() => storage().removeItem(key));
  }
  return (await request("status")).json();
}

export async function getFont(path) {
  const { bytes, headers } = await request(path);
  return { bytes, sizePx: Number(headers.get("Font-Size-Px")), digest: headers.get("Font-Digest") };
}

export const start = (number, font) =>
  post(`trials/${number}/start`, JSON.stringify({ tab: TAB, font_digest: font.digest }));

export const requestBlocks = (blocks) => post("blocks", JSON.stringify({ blocks }));

export const addText = async (name, bytes) =>
  (await request(`text?${new URLSearchParams({ name })}`, { method: "POST", body: bytes })).json();

export const deleteReader = () => request("./", { method: "DELETE" });
