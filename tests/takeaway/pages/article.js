window.LONG = "They waited on the pier for an hour, and watched the gulls, and no boat came round the point that day.";
window.paragraph = (id) => Object.assign(document.createElement("p"), { id, textContent: LONG });
window.note = (mode) =>
  class extends HTMLElement {
    constructor() {
      super();
      this.attachShadow({ mode }).append((this.inner = paragraph("inner")));
    }
  };
customElements.define("open-note", note("open"));
customElements.define("closed-note", note("closed"));
window.violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));

window.find = (id) => document.getElementById(id).inner ?? document.getElementById(id);
/** Its first font, its size and line spacing in pixels, and the width of its box in em. */
window.typeOf = (element) => {
  const style = element.ownerDocument.defaultView.getComputedStyle(element);
  const size = parseFloat(style.fontSize);
  const family = style.fontFamily.split(",")[0].replaceAll('"', "");
  return { family, size, line: parseFloat(style.lineHeight) || 0, em: element.getBoundingClientRect().width / size };
};
// For a page of another origin around this one.
addEventListener("message", ({ source }) => window !== top && source.postMessage(typeOf(find("prose")), "*"));
