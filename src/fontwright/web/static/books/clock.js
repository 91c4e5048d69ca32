// Timing one screen, and noticing whatever makes its time more than reading. Nothing here knows the setting.

const LATE_MS = 1500; // a reader who waited longer for the screen may have looked away
const SLEEP_MS = 2000; // the page's clock stands still while the computer sleeps, and the calendar's does not

const nextFrame = () => new Promise(requestAnimationFrame);
const drift = () => Date.now() - performance.now();

let running = null;

/** For the screen that has just been put in the page. It is visible when the frame after the next begins. */
export async function startClock(number, askedAt) {
  running = { number, ending: null, drift: drift(), from: performance.now() };
  if (document.hidden || !document.hasFocus() || document.querySelector("dialog[open]")) return spoil("paused");
  await nextFrame();
  running.from = await nextFrame();
  if (running.from - askedAt > LATE_MS) spoil("paused");
}

/** The first cause stands. */
export function spoil(ending) {
  if (running) running.ending ??= ending;
}

/** How the screen ended, or null if it was not timed. `at` is when the reader turned the page. */
export function stopClock(ending, at) {
  if (running && Math.abs(drift() - running.drift) > SLEEP_MS) spoil("paused");
  spoil(ending);
  const stopped = running;
  running = null;
  if (!stopped) return null;
  const seconds = stopped.ending === "read" ? Math.max(1, at - stopped.from) / 1000 : null;
  return { number: stopped.number, ending: stopped.ending, seconds };
}

addEventListener("blur", () => spoil("paused"));
document.addEventListener("visibilitychange", () => spoil("paused"));
document.addEventListener("selectionchange", () => getSelection().isCollapsed || spoil("paused"));
document.addEventListener("contextmenu", () => spoil("paused"));
visualViewport.addEventListener("resize", () => spoil("resized")); // a pinch too
