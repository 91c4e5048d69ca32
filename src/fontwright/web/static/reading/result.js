// The end of the search, and the verdict after each round of the blind test.

import { element } from "../dom.js";
import { loadFont, RejectedFont } from "./fonts.js";
import { minutes } from "./interludes.js";
import { chooseText } from "./menu.js";
import { action, onward, present } from "./screen.js";
import { requestBlocks } from "./server.js";
import { reportLink } from "./studio.js";

const SAMPLES = {
  en: "A good typeface keeps out of the way: you glide from word to word, and hardly notice the quirks of its 26 letters.",
  de: "Eine gute Schrift hält sich zurück: Man gleitet zügig von Wort zu Wort und vergisst, wie groß ihr Anteil daran ist.",
};
const SCALE_STEP = 0.1;

export async function showResult(status) {
  const { finding, blocks_on_offer: blocks } = status.result;
  const testAtOnce = finding === "untested" && blocks && (await offerTest(status)).value === "more";
  if (!testAtOnce) await showVerdict(status);
  return requestBlocks(blocks);
}

/** The new font is not shown yet: a reader who has never seen it named has less to favour. */
function offerTest({ result, usual_name: usualName }) {
  const passages = result.passages_on_offer;
  return present(
    "offer",
    [
      element("p.eyebrow", {}, "The search is done"),
      element("h1", {}, "Your font is made. Does it help?"),
      element(
        "p.lead",
        {},
        "The search cannot say: its winner may just have been lucky. Only fresh passages can tell.",
      ),
      element(
        "p",
        {},
        `The next ${passages} come in your new font or in ${usualName}, in a random order, with no names and no speeds shown. Read them all alike. That takes about ${minutes(passages)} minutes, today or another day.`,
      ),
    ],
    [action("Skip to my font", "skip", { kind: "plain" }), onward("Start the test", "more")],
  );
}

const unlessRejected = (path, family) =>
  loadFont(path, family).catch((error) => (error instanceof RejectedFont ? null : Promise.reject(error)));

async function showVerdict({ result, language, usual_name: usualName }) {
  const [found, usual] = await Promise.all([unlessRejected("font", "Found"), unlessRejected("usual-font", "Usual")]);
  const specimen = (kind, caption, font) =>
    element(
      `figure.card.specimen.${kind}`,
      {},
      element("figcaption", {}, caption),
      font
        ? element("p.drawn", { lang: language, translate: "no", style: font.style }, SAMPLES[language])
        : element("p.quiet", {}, "This browser cannot show it."),
    );
  const more = result.blocks_on_offer
    ? action(`Read ${result.passages_on_offer} more`, "more", { keys: ["M"] })
    : !result.settled && action("Add a text to go on", chooseText);
  return present(
    "result",
    [
      element("p.eyebrow", {}, "Your result"),
      element("h1", {}, result.headline),
      element("p", {}, result.explanation),
      result.gain !== null && intervalChart(result),
      specimen("found", "Your new font", found),
      specimen("usual", `Your usual font, ${usualName}`, usual),
      element(
        "p.quiet.small",
        {},
        "To install the font, open the downloaded file. ",
        element("a", reportLink, "The full report"),
        " shows how it was found.",
      ),
    ],
    [more, element("a.button.primary", { href: "font", download: "" }, "Download font")],
  );
}

/** Hidden from screen readers, because the explanation gives the same numbers. */
function intervalChart({ gain, low, high }) {
  const reach = SCALE_STEP * Math.ceil((1.1 * Math.max(-low, high, SCALE_STEP / 2)) / SCALE_STEP);
  const across = (value) => `${50 + (50 * value) / reach}%`;
  const percent = (value) => `${Math.round(100 * Math.abs(value))}\u00a0%`;
  const sign = Math.round(100 * Math.abs(gain)) === 0 ? "" : gain < 0 ? "−" : "+";
  const labels = [`${percent(reach)} slower`, "no change", `${percent(reach)} faster`];
  return element(
    "div",
    { "aria-hidden": "true" },
    element(
      "div.interval",
      {},
      element("div.range", { style: { left: across(low), right: across(-high) } }),
      element("div.estimate", { style: { left: across(gain) } }, element("span", {}, sign + percent(gain))),
    ),
    element(
      "div.scale.quiet.small",
      {},
      labels.map((label) => element("span", {}, label)),
    ),
  );
}
