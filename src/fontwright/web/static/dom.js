// Building elements. A string always becomes a text node, so that markup in it stays text.

/** `spec` is a tag with classes, as in "p.quiet.small". Children that are null, false or "" are skipped. */
export function element(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    // The content policy forbids style attributes, but not this.
    if (name === "style") Object.entries(value).forEach(([key, setting]) => made.style.setProperty(key, setting));
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const byId = (id) => document.getElementById(id);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
