// The keys, buttons, taps and swipes that turn a page.

import { byId } from "../dom.js";

const ONWARD_KEYS = [" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"];
const BACK_KEYS = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const BACK_SHARE = 0.3; // of the page's width, at its left, where a tap turns back
const TAP_PX = 12;
const TAP_MS = 500; // a longer touch selects a word
const SWIPE_PX = 40;

/** `onward` and `back` are given the time of the reader's move, on the page's clock. */
export function listen({ onward, back, contents }) {
  for (const [id, act] of Object.entries({ onward, back, "open-contents": contents })) {
    byId(id).addEventListener("click", (event) => act(event.timeStamp));
    // A click leaves the focus alone, or the next Space would press this button again.
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
  }

  document.addEventListener("keydown", (event) => {
    const { key, shiftKey, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || byId("book").hidden || byId("contents").open) return;
    if ([" ", "Enter"].includes(key) && target.closest("a, button")) return;
    const backward = BACK_KEYS.includes(key) || (key === " " && shiftKey);
    const act = backward ? back : ONWARD_KEYS.includes(key) ? onward : key.toUpperCase() === "C" ? contents : null;
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act(event.timeStamp);
  });

  let touch = null;
  byId("frame").addEventListener("pointerdown", (event) => {
    const plain = event.isPrimary && getSelection().isCollapsed && !event.target.closest("#aside");
    touch = event.pointerType !== "mouse" && plain ? event : null;
  });
  byId("frame").addEventListener("pointerup", ({ clientX, clientY, timeStamp }) => {
    if (!touch) return;
    const [across, down] = [clientX - touch.clientX, Math.abs(clientY - touch.clientY)];
    const tapped = Math.hypot(across, down) < TAP_PX && timeStamp - touch.timeStamp < TAP_MS;
    touch = null;
    if (tapped) (clientX < BACK_SHARE * innerWidth ? back : onward)(timeStamp);
    else if (Math.abs(across) > Math.max(SWIPE_PX, down)) (across > 0 ? back : onward)(timeStamp);
  });
}
