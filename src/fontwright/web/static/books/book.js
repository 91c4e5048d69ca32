// An open book: one screen at a time, each stored with the server before it is shown.

import { byId, element } from "../dom.js";
import { loadFont } from "../reading/fonts.js";
import { OUT_OF_STEP, post, request } from "../reading/server.js";
import { spoil, startClock, stopClock } from "./clock.js";
import { chapterAt, percentOf, showContents } from "./contents.js";
import { listen } from "./controls.js";
import { dress, Part } from "./part.js";

const MAX_LINES = 17; // so that the text stands in the middle of a tall window
const RESIZE_MS = 150;
const SETTLE_MS = 250; // a double press must not dismiss the question that the first one brought

let path, book, part;
let styles = []; // by side
let screen = null; // its `start` and `stop`, and the `options` of any question after it
let earlier = []; // the screens that led here, so that turning back shows them as they were
let skipQuestion = null;
let moves = Promise.resolve();
let waiting = 0;

export async function openBook(id, fail) {
  /** One move at a time. */
  const queue = (move) => {
    waiting++;
    byId("book").setAttribute("aria-busy", "true");
    moves = moves
      .then(move)
      .catch(fail)
      .finally(() => --waiting || byId("book").removeAttribute("aria-busy"));
  };
  const unlessBusy = (move) => (at) => (skipQuestion ? skipQuestion() : waiting || queue(() => move(at)));
  const contents = () => {
    spoil("paused");
    showContents(book, screen.start, (place, within) => {
      skipQuestion?.();
      queue(() => goTo(place, "jumped", within));
    });
  };

  path = `books/${encodeURIComponent(id)}`;
  await prepare();
  document.title = `${book.title} · Fontwright`;
  byId("page").lang = byId("gauge").lang = byId("running-head").lang = book.language;
  byId("book").hidden = false;
  await goTo(book.place);
  byId("page").focus();
  listen({ onward: unlessBusy(onward), back: unlessBusy(back), contents });

  let timer;
  addEventListener("resize", () => {
    spoil("resized");
    clearTimeout(timer);
    timer = setTimeout(() => byId("book").hidden || queue(() => goTo(screen.start, "resized")), RESIZE_MS);
  });
}

async function prepare() {
  book = await post(`${path}/open`);
  styles = [];
  for (const side of book.sides) styles[side] = (await loadFont(`books/fonts/${side}`, `Side${side}`)).style;
  const linePx = Object.values(styles).map((style) => parseFloat(style["font-size"]) * style["line-height"]);
  byId("book").style.setProperty("--frame", `${MAX_LINES * Math.max(...linePx)}px`);
}

async function partAt(place) {
  if (!part?.holds(place)) part = new Part((await request(`${path}/parts/${place}`)).json());
  return part;
}

const screenFrom = async (place) =>
  place < book.length ? (await partAt(place)).from(place, styles) : { start: book.length, stop: book.length };

/** A place `within` the text is moved back to the beginning of its sentence. */
async function goTo(place, ending, within = false) {
  const ended = stopClock(ending);
  earlier = [];
  if (within) {
    const { sentences, start } = await partAt(place);
    place = [start, ...sentences].findLast((turn) => turn <= place);
  }
  await show("other", await screenFrom(place), ended);
}

async function onward(at) {
  if (screen.start === book.length) return;
  const ended = stopClock("read", at);
  if (ended?.ending === "read" && screen.options.length > 0) ended.choice = await ask(screen.options);
  const askedAt = performance.now();
  earlier.push(screen);
  await show("onward", await screenFrom(screen.stop), ended, askedAt);
}

async function back() {
  if (screen.start === 0) return;
  const ended = stopClock("turned_back");
  await partAt(screen.start - 1);
  await show("back", earlier.pop() ?? part.until(screen.start, styles), ended);
}

async function show(move, { start, stop }, ended, askedAt) {
  const room = () => `${innerWidth} ${innerHeight}`;
  const cutFor = room();
  let showing;
  try {
    showing = await post(`${path}/turn`, JSON.stringify({ comparison: book.comparison, move, start, stop, ended }));
  } catch (error) {
    if (error.status !== OUT_OF_STEP) throw error;
    await prepare();
    return goTo(start);
  }
  screen = { start, stop, options: showing.options };
  const finished = start === book.length;
  if (finished) setAside(element("h2", {}, "The end"), element("a.button", { href: "books" }, "Back to your books"));
  else {
    setAside();
    part.set(dress(byId("page"), styles[showing.side]), start, stop);
  }
  const [chapter, begins] = chapterAt(book, start) ?? [];
  byId("running-head").textContent = begins < start && !finished ? chapter : book.title;
  byId("back").disabled = start === 0;
  byId("onward").disabled = finished;
  const answer = book.settled && [" · ", element("a", { href: "books" }, "The test has its answer")];
  byId("folio").replaceChildren(`${percentOf(book, start)}\u00a0%`, ...(answer || []));
  if (showing.number === null) return;
  await startClock(showing.number, askedAt);
  if (room() !== cutFor) spoil("resized");
}

/** In place of the text. With no content, the text comes back. */
function setAside(...content) {
  const hadFocus = byId("aside").contains(document.activeElement);
  byId("aside").replaceChildren(...content);
  byId("aside").hidden = content.length === 0;
  byId("page").hidden = content.length > 0;
  if (hadFocus) byId("page").focus();
}

/** Resolves to the option that the reader picks, or to null if they just turn the page. */
function ask(options) {
  const { promise, resolve } = Promise.withResolvers();
  const askedAt = performance.now();
  const answer = (choice) => {
    if (performance.now() - askedAt < SETTLE_MS) return;
    skipQuestion = null;
    resolve(choice);
  };
  const button = (spec, label, choice, attributes = {}) => {
    const made = element(spec, attributes, label);
    made.addEventListener("click", () => answer(choice));
    return made;
  };
  const heading = element("h2", { tabindex: -1 }, "Which of these words was on that screen?");
  const words = options.map((word, choice) => button("button.button", word, choice, { lang: book.language }));
  setAside(heading, element("div.options", { translate: "no" }, words), button("button.button.plain", "Skip", null));
  heading.focus();
  skipQuestion = () => answer(null);
  byId("book").removeAttribute("aria-busy");
  return promise.finally(() => byId("book").setAttribute("aria-busy", "true"));
}
