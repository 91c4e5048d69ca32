// A line at the foot of the window, about what has just happened.

import { byId, element } from "../dom.js";

export const hideNotice = () => byId("notice").replaceChildren();

/** `actions` has a function for each button's label. */
export function notify(text, actions = {}) {
  const buttons = Object.entries({ ...actions, Close() {} }).map(([label, act]) => {
    const button = element("button.link", {}, label);
    button.addEventListener("click", () => {
      hideNotice();
      act();
    });
    return button;
  });
  byId("notice").replaceChildren(element("span", {}, text), ...buttons);
}
