// The end of the choices or the search, and the verdict after each round of the blind test.

import { element } from "../dom.js";
import { loadFont, unlessRejected } from "./fonts.js";
import { chooseText } from "./menu.js";
import { routeCard } from "./routes.js";
import { action, onward, present } from "./screen.js";
import { requestBlocks, takeRoute } from "./server.js";
import { reportLink } from "./studio.js";
import { takeaway } from "./takeaway.js";
import { adjustUsual, usualLine } from "./usual.js";

const SAMPLES = {
  en: "A good typeface keeps out of the way: you glide from word to word, and hardly notice the quirks of its 26 letters.",
  de: "Eine gute Schrift hält sich zurück: Man gleitet zügig von Wort zu Wort und vergisst, wie groß ihr Anteil daran ist.",
};
const SCALE_STEP = 0.1;

export async function showResult(status) {
  const { finding, blocks_on_offer: blocks } = status.result;
  let screen = finding === "untested" && blocks ? "offer" : "result";
  for (;;) {
    const { value } = await (screen === "offer" ? offerTest : showVerdict)(status);
    if (value === "usual") status = await adjustUsual(status);
    else if (value === "search") return takeRoute("search");
    else if (value === "more") return status.routes.includes("test") ? takeRoute("test") : requestBlocks(blocks);
    else screen = value;
  }
}

/** After a search the new setting is not shown yet: a reader who has never seen it named has less to favour. */
function offerTest(status) {
  const { subject, outlook, route, usual_name: usualName } = status;
  const searched = route === "search";
  return present(
    "offer",
    [
      element("p.eyebrow", {}, searched ? "The search is done" : "The blind test"),
      element("h1", {}, searched ? `Your ${subject} is made. Does it help?` : "Do you read it faster?"),
      element(
        "p.lead",
        {},
        searched
          ? "The search cannot say: its winner may just have been lucky. Only fresh passages can tell."
          : "Only timed passages can tell. Once the test begins, your setting is fixed, and no search can follow.",
      ),
      usualLine(status),
      element(
        "p",
        {},
        `Each passage comes in your new ${subject} or in your usual one, ${usualName}, in a random order, with no names and no speeds shown. You may see which is which, so read them all alike.`,
      ),
      element("p", {}, outlook.test),
    ],
    [action(searched ? `Skip to my ${subject}` : "Back", "result", { kind: "plain" }), onward("Start the test", "more")],
  );
}

async function showVerdict(status) {
  const { result, language, subject, usual_name: usualName } = status;
  const fonts = [loadFont("font", "Found"), loadFont("usual-font", "Usual")];
  const [found, usual] = await Promise.all(fonts.map(unlessRejected));
  const specimen = (kind, caption, font) =>
    element(
      `figure.card.specimen.${kind}`,
      {},
      element("figcaption", {}, caption),
      font
        ? element("p.drawn", { lang: language, translate: "no", style: font.style }, SAMPLES[language])
        : element("p.quiet", {}, "This browser cannot show it."),
    );
  return present(
    "result",
    [
      element("p.eyebrow", {}, result.standing === "preference" && result.gain === null ? "Your preference" : "Your result"),
      element("h1", {}, result.headline),
      element("p", {}, result.explanation),
      result.gain !== null && intervalChart(result),
      specimen("found", `Your new ${subject}`, found),
      specimen("usual", `Your usual ${subject}, ${usualName}`, usual),
      result.differed && whatDiffers(result),
      ...nextSteps(status),
      !status.in_study &&
        routeCard(
          "Test it while you read a book",
          "Open your own EPUB or text, and just read. The two settings take turns, and over days that can show a far smaller gain.",
          element("a.button", { href: "books" }, "Go to your books"),
        ),
      takeaway(),
      element(
        "p.quiet.small",
        {},
        element("a", reportLink, "The full report"),
        " shows how it was found. ",
        element("a", { href: "font", download: "" }, "The font as shown"),
        result.differed ? " is one file, without your size and spacing." : " is one file.",
      ),
    ],
    [moreButton(status), action("Take it ↓", toTakeaway, { kind: "primary" })],
  );
}

function toTakeaway() {
  const section = document.querySelector(".takeaway");
  section.querySelector("button").focus({ preventScroll: true });
  section.scrollIntoView();
}

function moreButton({ result, route }) {
  if (route === "choose" || result.settled) return null;
  if (!result.blocks_on_offer) return action("Add a text to go on", chooseText);
  const untested = result.gain === null;
  return action(untested ? "Test it" : `Read ${result.passages_on_offer} more`, untested ? "offer" : "more", { keys: ["M"] });
}

function nextSteps({ routes, outlook, result }) {
  const cards = [
    routes.includes("search") &&
      routeCard(
        `Search by speed: ${outlook.search_minutes} minutes`,
        "It sets out from this setting, and moves only as far as your speeds give reason to.",
        action("Start the timed search", "search", { keys: ["S"] }),
      ),
    routes.includes("test") &&
      routeCard("Test it against your usual", outlook.test, action("Go to the blind test", "offer", { keys: ["T"] })),
  ];
  if (routes.length > 0) return [element("p.eyebrow.next", {}, "Stop here, or go on"), ...cards];
  return [result.gain !== null && result.blocks_on_offer && element("p", {}, outlook.test)];
}

function whatDiffers({ differed, rows }) {
  const heading = (scope, label) => element("th", { scope }, label);
  const row = ({ part, new: found, usual }) =>
    element("tr", {}, heading("row", part), element("td", {}, found), element("td", {}, usual));
  const head = element("tr", {}, ["Layout", "New", "Usual"].map((label) => heading("col", label)));
  const table = element("table.layouts.small", {}, element("thead", {}, head), element("tbody", {}, rows.map(row)));
  return element("section", {}, element("h2", {}, "What differs"), element("p", {}, differed), table);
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
