// Builds elements. Strings become text nodes and are never parsed, so course text stays text.

function fill(element, classes, attributes, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replaces an element's children. Lists may nest, and what is false, null or "" is left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null && child !== ""));
  return element;
}

/** An HTML element, from a selector such as "a.chip.both". */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

export const byId = (id) => document.getElementById(id);

/** Browser storage, which private windows and sandboxed frames refuse. */
export const stored = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`kg-builder:${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`kg-builder:${key}`, JSON.stringify(value));
    } catch {
      // The choice then lasts until the page is closed.
    }
  },
};
