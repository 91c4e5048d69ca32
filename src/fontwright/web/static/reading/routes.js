// The ways to a setting, each with the time that it takes and what it can show.

import { element } from "../dom.js";
import { STUDY_NOTICE } from "./interludes.js";
import { action, present } from "./screen.js";
import { takeRoute } from "./server.js";
import { adjustUsual, usualLine } from "./usual.js";

export function routeCard(title, detail, button) {
  return element("section.card.route", {}, element("h2", {}, title), element("p", {}, detail), button);
}

export async function offerRoutes(status) {
  const { choices, choice_minutes: choosing, search_minutes: searching, test } = status.outlook;
  const { value } = await present("routes", [
    status.words && element("p.eyebrow", {}, `The look: ${status.words}`),
    element("h1", {}, "Find your reading setting"),
    element("p.lead", {}, "A font of your own, with the size and spacing that suit you."),
    routeCard(
      `Choose by comfort: ${choosing} minutes`,
      `Pick the more comfortable of two settings, ${choices} times. You leave with the one that you prefer. Afterwards you can still search by speed, or test it.`,
      action("Start choosing", "choose", { keys: ["Space", "Enter"], kind: "primary" }),
    ),
    routeCard(
      `Search by speed: ${searching} minutes`,
      "Read timed passages, and your speed steers the setting.",
      action("Start the timed search", "search", { keys: ["S"] }),
    ),
    element("p.quiet.small", {}, `Neither shows that you read faster. ${test}`),
    usualLine(status),
    status.in_study && element("p.quiet.small", {}, STUDY_NOTICE),
  ]);
  return value === "usual" ? adjustUsual(status) : takeRoute(value);
}
