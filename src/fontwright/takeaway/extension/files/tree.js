// The page as it is drawn, which takes in its shadow trees.

const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

function* selfAndAncestors(element) {
  for (let one = element; one; one = parentOf(one)) yield one;
}

function shadowOf(element) {
  if (element.shadowRoot || !element.localName.includes("-")) return element.shadowRoot;
  if (!(element instanceof HTMLElement)) return null;
  return element.openOrClosedShadowRoot ?? extension.dom?.openOrClosedShadowRoot(element) ?? null;
}

function ownText(element) {
  let text = "";
  for (const node of element.localName === "slot" ? element.assignedNodes() : element.childNodes) {
    if (node.nodeType === Node.TEXT_NODE && (element.localName === "slot" || !node.assignedSlot)) text += node.data;
  }
  return text.replace(/\s+/g, " ").trim();
}

/** `map.get(key)`, made first if it is missing. */
function remembered(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}
