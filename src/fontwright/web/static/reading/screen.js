// One screen at a time, each waiting for the reader's choice by key, click or touch.

import { byId, element } from "../dom.js";

// A double press or tap must not act on the screen that the first one brought.
const SETTLE_MS = 250;
const handlers = new WeakMap();
let current = null;
let concluded = false;

/** Thrown into the waiting screen when the session has changed behind it. */
export class Outdated extends Error {}

/** A button that makes `value` the screen's choice. A function is instead called with the event. */
export function action(label, value, { keys = [], kind = "", hint = true } = {}) {
  const key = hint && keys.length > 0 && element("kbd", { "aria-hidden": "true" }, keys[0]);
  const button = element(`button.button${kind && `.${kind}`}`, {}, element("span", {}, label), key);
  if (keys.length > 0) button.setAttribute("aria-keyshortcuts", keys.join(" "));
  handlers.set(button, (event) => {
    if (button.disabled || !byId("screen").hasAttribute("data-settled")) return;
    if (typeof value === "function") value(event);
    else choose(value, event.timeStamp);
  });
  button.addEventListener("click", handlers.get(button));
  // A click leaves the focus alone, or the next Space or Enter would press this button instead of its own.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  return button;
}

export const ONWARD = { keys: ["Space", "Enter"], kind: "primary" };

export const onward = (label, value = "onward") => action(label, value, ONWARD);

/** Show a screen. Resolves to `{ value, at }`: the reader's choice, and its time on the page's clock. */
export function present(name, content, actions = []) {
  if (concluded) return new Promise(() => {});
  const screen = byId("screen");
  const shown = actions.filter(Boolean);
  screen.replaceChildren(element("div.column", {}, content));
  if (shown.length > 0) screen.append(element("div.actions", {}, shown));
  screen.dataset.screen = name;
  screen.removeAttribute("data-settled");
  const first = screen.querySelector("h1");
  first?.setAttribute("tabindex", "-1");
  first?.focus({ preventScroll: true });
  scrollTo(0, 0);
  clearTimeout(current?.timer);
  return new Promise((resolve, reject) => {
    current = { resolve, reject, timer: setTimeout(() => screen.setAttribute("data-settled", ""), SETTLE_MS) };
  });
}

/** The last screen. Requests may still be on their way, and nothing that they bring replaces it. */
export function conclude(name, content) {
  present(name, content);
  concluded = true;
}

export function choose(value, at) {
  clearTimeout(current.timer);
  byId("screen").removeAttribute("data-settled");
  current.resolve({ value, at });
}

export const outdate = () => current.reject(new Outdated());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (["Space", "Enter"].includes(key) && event.target.closest("a, button, select, summary")) return;
  // The digit row of a French keyboard gives digits only with Shift.
  const pressed = [key, event.code.replace(/^Digit/, "")];
  const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find((candidate) =>
    candidate
      .getAttribute("aria-keyshortcuts")
      .split(" ")
      .some((shortcut) => pressed.includes(shortcut)),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) handlers.get(button)(event);
});
