// The screens between trials: instructions, breaks, and what to do when something stands in the way.

import { element } from "../dom.js";
import { feedbackNote } from "./feedback.js";
import { chooseText } from "./menu.js";
import { onward, present } from "./screen.js";

const MINUTES_A_PASSAGE = 0.6; // 100 words at 240 a minute, the question, and a breath
const STUDY_NOTICE =
  "This is part of a study. The researcher’s server stores your times, your answers and any text that you add. To withdraw them, choose “Delete my data” in the menu.";

export const minutes = (passages) => Math.max(1, Math.round(passages * MINUTES_A_PASSAGE));

const key = (name) => element("span.with-keyboard", {}, " ", element("kbd", {}, name));
const step = (title, ...detail) => element("li", {}, element("strong", {}, title), ...detail);

function steps({ protocol }) {
  const reading =
    protocol === "adaptifont"
      ? [
          step("Note the category,", " wait for the green light, and show the passage", key("Space"), "."),
          step("Read it once, quickly and attentively.", " Signal each word of the category", key("Space"), "."),
          step("Stop the clock", " at the last word", key("Enter"), ". Now and then a question follows, with a score."),
        ]
      : [
          step("Show the passage", key("Space"), " and read it once, as fast as you can while taking it in."),
          step("Stop the clock", " at the last word", key("Space"), "."),
          step("Answer one question.", " A passage that you skimmed does not count."),
        ];
  return [
    element("ol.steps", {}, reading),
    element(
      "p",
      {},
      "If you cannot make a font out, mark it unreadable",
      key("U"),
      ". Keep your distance from the screen, the zoom and the light the same throughout.",
    ),
  ];
}

export function welcome(status) {
  const [practice, search] = status.progress;
  const length = `After ${practice.total} practice passages, the search takes ${search.total}: about ${minutes(search.total)} minutes.`;
  return present(
    "welcome",
    [
      status.words && element("p.eyebrow", {}, `The look: ${status.words}`),
      element("h1", {}, "Find the font that you read fastest"),
      element(
        "p.lead",
        {},
        "Each short passage comes in a newly made font, and your speed steers the next one. You leave with a font to install, and an honest answer on whether it helps.",
      ),
      ...steps(status),
      element(
        "p.quiet.small",
        {},
        `${length} A blind test against your usual font, ${status.usual_name}, follows. Stop whenever you like: every passage is saved.`,
      ),
      status.in_study && element("p.quiet.small", {}, STUDY_NOTICE),
    ],
    [onward("Start the practice")],
  );
}

export function welcomeBack(status) {
  return present(
    "welcome",
    [
      element("h1", {}, "Welcome back"),
      status.feedback.outcome === "interrupted" && feedbackNote(status),
      element("p.lead", {}, "You carry on where you stopped."),
      ...steps(status),
    ],
    [onward("Carry on")],
  );
}

export function searchBegins(status) {
  return present(
    "interlude",
    [
      element("h1", {}, "That was the practice"),
      feedbackNote(status),
      element(
        "p.lead",
        {},
        "From here on, your speed steers the fonts. Some will look odd: the search has to try them to learn.",
      ),
    ],
    [onward("Start the search")],
  );
}

export function takeBreak(status) {
  const { done, total } = status.progress.find((part) => part.phase === status.phase);
  return present(
    "interlude",
    [
      element("p.eyebrow", {}, `${done} of ${total} read`),
      element("h1", {}, "Time for a break"),
      feedbackNote(status),
      element("p.lead", {}, "Look at something far away for a little while. No clock is running."),
      element("p.quiet", {}, "You can also close this page and carry on another day."),
    ],
    [onward("Carry on")],
  );
}

export function outOfPassages({ has_font: hasFont }) {
  return present(
    "out-of-passages",
    [
      element("h1", {}, "You have read every passage"),
      element(
        "p.lead",
        {},
        "A second reading is faster in any font, so no passage comes twice. To go on, add a text or Markdown file that you have not read yet.",
      ),
    ],
    [
      hasFont && element("a.button", { href: "font", download: "" }, "Download the font"),
      onward("Add a text", chooseText),
    ],
  );
}

export function problem(message, { final }) {
  return present(
    "problem",
    [element("h1", {}, final ? "Nothing to read here" : "Something is in the way"), element("p.lead", {}, message)],
    [!final && onward("Try again")],
  );
}
