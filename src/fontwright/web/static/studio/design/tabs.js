// The panels of controls, one at a time, after the ARIA tabs pattern.

import { byId } from "../../dom.js";

const tabs = [...byId("tabs").children];

export function openPanel(id) {
  for (const tab of tabs) {
    const chosen = tab.getAttribute("aria-controls") === id;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = !chosen;
  }
}

/** The last panel may have been scrolled under the tabs: by itself on a wide screen, or with the page on a narrow one. */
function choose(tab) {
  const panel = byId(tab.getAttribute("aria-controls"));
  openPanel(panel.id);
  panel.parentElement.scrollTop = 0;
  scrollBy(0, Math.min(0, panel.getBoundingClientRect().top - byId("tabs").getBoundingClientRect().bottom));
}

for (const [at, tab] of tabs.entries()) {
  tab.addEventListener("click", () => choose(tab));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(next).click();
    tabs.at(next).focus();
  });
}
