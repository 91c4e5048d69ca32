// The screens between trials: instructions, breaks, and what to do when something stands in the way.

import { element } from "../dom.js";
import { feedbackNote } from "./feedback.js";
import { chooseText } from "./menu.js";
import { action, onward, present } from "./screen.js";

export const STUDY_NOTICE =
  "This is part of a study. The researcher’s server stores your times, your answers, your choices and any text that you add. To withdraw them, choose “Delete my data” in the menu.";

const key = (name) => element("span.with-keyboard", {}, " ", element("kbd", {}, name));
const step = (title, ...detail) => element("li", {}, element("strong", {}, title), ...detail);

function steps({ protocol, subject }) {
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
      `If you cannot make a ${subject} out, mark it unreadable`,
      key("U"),
      ". Keep your distance from the screen, the zoom and the light the same throughout.",
    ),
  ];
}

export function beforeChoices({ choice, outlook, in_study: inStudy }) {
  return present(
    "welcome",
    [
      element("h1", {}, choice === 1 ? "Choose by comfort" : "Welcome back"),
      element("p.lead", {}, "You see the same lines in two settings, one at a time. No clock is running."),
      element(
        "ol.steps",
        {},
        step("Read a little in each.", " Flip between them as often as you like", key("1"), key("2"), "."),
        step("Pick the one", " in which you would rather read for an hour", key("Space"), "."),
        step("If neither is better,", " say that they are the same", key("0"), "."),
      ),
      element(
        "p.quiet.small",
        {},
        `${outlook.choices} choices take about ${outlook.choice_minutes} minutes, and lead to a preference, which says nothing of speed. Use the screen that you mostly read on. Stop whenever you like: every choice is saved.`,
      ),
      inStudy && element("p.quiet.small", {}, STUDY_NOTICE),
    ],
    [onward(choice === 1 ? "Show the first two" : "Carry on")],
  );
}

function searchWelcome({ progress, outlook, subject, choice, usual_name: usualName }) {
  const total = (phase) => progress.find((part) => part.phase === phase).total;
  const from = choice > outlook.choices ? " The search sets out from the one that you prefer." : "";
  return [
    `Find the ${subject} that you read fastest`,
    `Each short passage comes in a newly made ${subject}, and your speed steers the next one.${from}`,
    `${total("practice")} passages of practice and ${total("search")} of search take about ${outlook.search_minutes} minutes. Then you can test the result against your usual ${subject}, ${usualName}. ${outlook.test}`,
  ];
}

const testWelcome = ({ outlook }) => [
  "How the test goes",
  "Two passages of practice come first. Then each is in the setting that you prefer, or in your usual one.",
  outlook.test,
];

export function welcome(status) {
  const [title, lead, length] = (status.route === "test" ? testWelcome : searchWelcome)(status);
  return present(
    "welcome",
    [
      status.words && element("p.eyebrow", {}, `The look: ${status.words}`),
      element("h1", {}, title),
      element("p.lead", {}, lead),
      ...steps(status),
      element("p.quiet.small", {}, `${length} Stop whenever you like: every passage is saved.`),
      status.in_study && element("p.quiet.small", {}, STUDY_NOTICE),
    ],
    [
      status.routes.includes("choose") &&
        action(status.choice > 1 ? "Back" : "Choose instead", "back", { kind: "plain" }),
      onward("Start the practice"),
    ],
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

export function practiceEnds(status) {
  const searching = status.phase === "search";
  const lead = searching
    ? `From here on, your speed steers the ${status.subject}s. Some will look odd: the search has to try them to learn.`
    : "From here on, no speeds are shown. You may see which setting is which, so take care to read them all alike.";
  return present(
    "interlude",
    [element("h1", {}, "That was the practice"), feedbackNote(status), element("p.lead", {}, lead)],
    [onward(searching ? "Start the search" : "Start the test")],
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
      hasFont && element("a.button", { href: "takeaway/fonts", download: "" }, "Download the font"),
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
