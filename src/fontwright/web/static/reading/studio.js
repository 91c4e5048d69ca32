// The ways back to the studio, which appear only if this server has one and lets this browser in.

import { byId } from "../dom.js";

/** The attributes of a link to the report, whose own navigation shows only at that anchor. */
export let reportLink = { href: "report", target: "_blank" };
let asked = false;

export async function offerStudio({ in_study: inStudy }) {
  if (asked || inStudy) return;
  asked = true;
  const response = await fetch("/api/studio/about").catch(() => null);
  if (!response?.ok) return;
  reportLink = { href: "report#in-studio", target: "_self" };
  Object.assign(byId("menu-report"), reportLink);
  byId("wordmark").href = byId("to-words").href = byId("menu-studio").href = "/";
  byId("to-reading").href = "/?view=reading";
  byId("jobs").hidden = byId("menu-studio").hidden = false;
}
