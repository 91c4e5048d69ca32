// One trial: wait for the font, show the passage, time it, ask the question.

import { byId, element, pause } from "../dom.js";
import { feedbackNote } from "./feedback.js";
import { loadFont, RejectedFont } from "./fonts.js";
import { menuIsOpen } from "./menu.js";
import { PHASE_NAMES } from "./progress.js";
import { action, choose, ONWARD, onward, present } from "./screen.js";
import { getStatus, report, start } from "./server.js";

const CATEGORY_WAIT_MS = 2000; // the paper's red light, so that the category is read first
const LATE_START_MS = 1500; // a passage that arrives later than this would take the reader by surprise
const SCROLL_SHARE = 0.75; // of the visible text, so that the line being read stays in view
const DOUBLE_TAP_MS = 500;
const MIN_MS_A_WORD = 60_000 / 900; // the server believes no faster reading
const LAPSE_CHECK_MS = 1000;

const nextFrame = () => new Promise(requestAnimationFrame);

export async function runTrial(status) {
  let font;
  try {
    font = await awaitReader(status);
  } catch (error) {
    // The first font is the usual one, without which there is no test. In the test, a skip would tilt the verdict.
    if (error instanceof RejectedFont && status.number > 1 && status.phase !== "confirm") return skip(status, error);
    throw error;
  }
  let asked = performance.now();
  const passage = await start(status.number, font, roomForText());
  // The text goes in at the start of a frame, which is on screen when the next one starts.
  await nextFrame();
  while (performance.now() - asked > LATE_START_MS || !document.hasFocus() || menuIsOpen()) {
    await present("ready", waitingCard(status), [onward("Show the passage")]);
    asked = performance.now();
    await nextFrame();
  }
  const [step, result] = await timeReading(passage, font, status.language);
  present("saving", []);
  return report(status.number, step, result);
}

/** A font that the browser cannot draw is unreadable, and the search turns away from it. */
async function skip({ number }, rejected) {
  await present(
    "rejected",
    [
      element("h1", {}, "This browser rejects the next font"),
      element("p.lead", {}, "Skip it, and it counts as unreadable. If that keeps happening, try another browser."),
    ],
    [onward("Skip this font")],
  );
  await start(number, rejected);
  return report(number, "abandon", { outcome: "unreadable" });
}

/** Resolves to the trial's font, once it is loaded and the reader has asked for the passage. */
async function awaitReader(status) {
  const button = onward("Show the passage");
  const signal = status.category && element("p.signal.quiet", {}, "Wait");
  button.disabled = true;
  const chosen = present("ready", waitingCard(status, signal, feedbackNote(status)), [button]);
  const ready = Promise.all([
    loadFont(`trials/${status.number}/font`, "Trial"),
    signal && pause(CATEGORY_WAIT_MS),
  ]).then(([font]) => {
    document.documentElement.style.setProperty("--column", `${font.columnPx}px`);
    button.disabled = false;
    if (signal) {
      signal.classList.add("go");
      signal.textContent = "Go when you are ready";
    }
    return font;
  });
  return (await Promise.all([ready, chosen]))[0];
}

/** Measured with an empty passage in place, for which a small phone hides the masthead. */
function roomForText() {
  const column = document.querySelector("main .column");
  const probe = element("p.passage");
  column.prepend(probe);
  const { paddingLeft, paddingBottom } = getComputedStyle(column);
  const above = probe.getBoundingClientRect().top + scrollY;
  const below = document.querySelector(".actions").offsetHeight + parseFloat(paddingBottom);
  probe.remove();
  return {
    width: Math.max(1, byId("screen").clientWidth - 2 * parseFloat(paddingLeft)),
    height: Math.max(1, innerHeight - above - below),
  };
}

function waitingCard({ phase, progress, category, language }, ...notes) {
  const { done, total } = progress.find((part) => part.phase === phase);
  const place = `${PHASE_NAMES[phase]} · ${Math.min(done + 1, total)} of ${total}`;
  const task = category
    ? [element("p.quiet", {}, "Signal each word of this kind:"), element("h1", { lang: language }, category)]
    : [element("h1", {}, "Ready?"), element("p.quiet", {}, "Read it once, briskly, and take it in.")];
  return element("div.ghost", {}, element("div.card", {}, element("p.eyebrow", {}, place), task, notes));
}

/** Resolves to the step that ends the reading, and its result. */
async function timeReading({ screens, category }, font, language) {
  const passage = element("p.passage.drawn", { lang: language, translate: "no", style: font.style }, screens[0]);
  const watch = new AbortController();
  let presses = 0;
  const count = element("span", {}, "Found one");
  const found = () => (count.textContent = `Found ${++presses}`);
  const done = doneButton(passage, screens.slice(1), category ? { keys: ["Enter"] } : ONWARD, watch.signal);
  const actions = [
    action("Unreadable", "unreadable", { keys: ["U"], kind: "plain" }),
    category && action(count, found, { keys: ["Space"], kind: "primary" }),
    done.button,
  ];

  const chosen = present("reading", [element("h1.visually-hidden", {}, "Passage"), passage], actions);
  done.update();
  const shownAt = nextFrame();
  const interrupt = () => choose("interrupted");
  document.addEventListener("visibilitychange", interrupt, { signal: watch.signal });
  for (const type of ["blur", "pagehide"]) addEventListener(type, interrupt, { signal: watch.signal });

  const { value, at } = await chosen.finally(() => watch.abort());
  if (value !== "done") return ["abandon", { outcome: value }];
  return ["finish", { seconds: (at - (await shownAt)) / 1000, presses }];
}

/**
 * It turns to each of the `following` screens. Where one is too long, it scrolls until the last line has been in view:
 * otherwise a wide font, whose end is cut off, would seem fast.
 * After either it rests until the new lines could have been read, so that a second tap cannot skip them.
 */
function doneButton(passage, following, look, signal) {
  const label = element("span");
  let endSeen = false;
  const foot = () => button.parentElement.getBoundingClientRect().top;
  const words = () => passage.textContent.split(" ").length;
  const update = () => {
    endSeen ||= passage.getBoundingClientRect().bottom <= foot() + 1;
    label.textContent = !endSeen ? "More ↓" : following.length > 0 ? "Next →" : "Done";
  };
  const rest = (newWords) => {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), Math.max(DOUBLE_TAP_MS, newWords * MIN_MS_A_WORD));
  };
  const more = () => {
    const { bottom, height } = passage.getBoundingClientRect();
    const step = SCROLL_SHARE * foot();
    rest((words() * Math.min(step, bottom - foot())) / height);
    scrollBy(0, step);
  };
  const turn = () => {
    passage.textContent = following.shift();
    scrollTo(0, 0);
    endSeen = false;
    update();
    rest(endSeen ? words() : 0);
  };
  const press = (event) => (!endSeen ? more() : following.length > 0 ? turn() : choose("done", event.timeStamp));
  const button = action(label, press, look);
  for (const type of ["scroll", "resize"]) addEventListener(type, update, { signal });
  return { button, update };
}

/** Once the question has gone cold, no answer is sent, and the server voids the trial. */
export async function askQuestion({ number, question, language }) {
  const coldAt = Date.now() + 1000 * question.seconds_left; // unlike timers, this clock runs while a laptop sleeps
  const isCold = () => Date.now() > coldAt;
  const watch = setInterval(() => isCold() && choose("cold"), LAPSE_CHECK_MS);
  const options = question.options.map((option, index) => action(option, index, { keys: [`${index + 1}`] }));
  const { value } = await present("question", [
    element("p.eyebrow", {}, "About that passage"),
    element("h1.question", { lang: language, translate: "no" }, question.text),
    element("div.options", { lang: language, translate: "no" }, options),
  ]).finally(() => clearInterval(watch));
  return isCold() ? getStatus() : report(number, "answer", { choice: value });
}

/** A passage is open that this page is not timing: another tab has it, or the browser closed on it. */
export async function takeOver({ number }) {
  await present(
    "elsewhere",
    [
      element("h1", {}, "A passage was left open"),
      element("p.lead", {}, "It is in another tab, or the browser closed while you read it."),
      element("p", {}, "If you go on here before it is finished, it will not count, and you get a fresh one."),
    ],
    [onward("Go on here")],
  );
  await getStatus(); // delivers the other tab's result, if it has one waiting
  return report(number, "abandon", { outcome: "interrupted" });
}
