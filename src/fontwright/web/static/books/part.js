// Setting a part of a book, and cutting it into screens.
//
// A screen must fit in every setting that may come, and is cut before its own is known. Otherwise the larger setting
// would have fewer words to each turn of the page, and seem the slower.

import { byId, element } from "../dom.js";

// Noise was measured on texts of about this length, and on a much longer screen a short pause would go unnoticed.
const MAX_CHARACTERS = 950;
const SENTENCE_REACH = 0.2; // of a screen's characters: how far its end may draw back to a sentence's
const WORD = /[^ \n]{1,30}[ \n]?|[ \n]/gu; // a longer one, as in Chinese, may be broken
const SENTENCE_END = /[.!?…]["'’”“»«)]*[ \n]$|\n$/u;
const ABBREVIATION = /^\W*(\p{Lu}|Mr|Mrs|Ms|Dr|St)\. $/u;
const TAGS = ["em", "strong", "sup", "sub"]; // by the bits of a run's style
const KINDS = { prose: "p", heading: "h2", quote: "p.quote", lines: "p.lines", note: "p.note", break: "p.break" };

/** Places count code points, as the server's do. */
export class Part {
  constructor({ start, paragraphs }) {
    this.start = start;
    this.turns = [start]; // the places where a screen may begin or end
    this.sentences = new Set();
    let at = start;
    this.paragraphs = paragraphs.map(([kind, texts], index) => {
      const from = at;
      const runs = texts.map(([text, style]) => {
        const characters = [...text];
        return { characters, style, from: (at += characters.length) - characters.length };
      });
      const staysWithNext = kind === "heading" && paragraphs[index + 1]?.[0] === "prose";
      let turn = from;
      const words = `${texts.map(([text]) => text).join("")}\n`.match(WORD);
      for (const word of words) {
        turn += [...word].length;
        if (turn > at && staysWithNext) continue;
        this.turns.push(turn);
        if (SENTENCE_END.test(word) && !ABBREVIATION.test(word)) this.sentences.add(turn);
      }
      return { kind, runs, from, to: at++ };
    });
    this.stop = at;
  }

  holds(place) {
    return this.start <= place && place < this.stop;
  }

  /** Puts the text between two places into `page`. */
  set(page, start, stop) {
    const shown = this.paragraphs.filter(({ from, to }) => from < stop && start < to);
    page.replaceChildren(
      ...shown.map(({ kind, runs, from }) => {
        const made = element(KINDS[kind], { dir: "auto" }, runs.map((run) => styled(run, start, stop)));
        made.classList.toggle("continued", from < start);
        return made;
      }),
    );
    page.classList.toggle("opening", start === this.start);
  }

  /** The screen that begins at `place`, or with the word that holds it. `styles` are the settings that it must fit. */
  from(place, styles) {
    const start = this.turns.findLast((turn) => turn <= place);
    const stops = this.turns.filter((turn) => start < turn && turn <= start + MAX_CHARACTERS);
    return { start, stop: this.#furthest(start, stops, styles) };
  }

  /** The screen that ends at `stop`. One that reaches the part's beginning is the same as on the way forward. */
  until(stop, styles) {
    const starts = this.turns.filter((turn) => stop - MAX_CHARACTERS <= turn && turn < stop).reverse();
    const start = this.#furthest(stop, starts, styles);
    return start === this.start ? this.from(start, styles) : { start, stop };
  }

  #furthest(anchor, places, styles) {
    let [fitting, tooMany] = [1, places.length + 1];
    while (tooMany - fitting > 1) {
      const count = (fitting + tooMany) >> 1;
      if (this.#fits(anchor, places[count - 1], styles)) fitting = count;
      else tooMany = count;
    }
    const furthest = places[fitting - 1];
    if (furthest === this.start || furthest === this.stop) return furthest;
    const near = (place) => Math.abs(furthest - place) <= SENTENCE_REACH * Math.abs(furthest - anchor);
    return places.slice(0, fitting).findLast((place) => near(place) && this.sentences.has(place)) ?? furthest;
  }

  #fits(one, other, styles) {
    const gauge = byId("gauge");
    this.set(gauge, Math.min(one, other), Math.max(one, other));
    const fits = styles.every((style) => dress(gauge, style).offsetHeight <= byId("frame").clientHeight);
    gauge.replaceChildren();
    return fits;
  }
}

export function dress(page, style) {
  Object.entries(style).forEach(([name, value]) => page.style.setProperty(name, value));
  return page;
}

function styled({ characters, style, from }, start, stop) {
  const text = characters.slice(Math.max(0, start - from), Math.max(0, stop - from)).join("");
  return text && TAGS.reduce((inner, tag, bit) => (style & (1 << bit) ? element(tag, {}, inner) : inner), text);
}
