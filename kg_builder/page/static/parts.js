// Small pieces that several views share.
import { concept } from "page/course";
import { byId, h, put } from "page/dom";
import { t } from "page/words";

export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** Asks for the current view to be drawn again. */
export const redraw = () => dispatchEvent(new Event("redraw"));

export function chip(id, view = "concept") {
  const { name, sources } = concept(id);
  return h(`a.chip.${sources}`, { href: address(view, id), "data-concept": id }, name);
}

export const chips = (concepts, most) => some("div.chips", concepts, ({ id }) => chip(id), most);

/** The first `most` items, with a button for more. `opened` keeps the count from one drawing to the next. */
export function some(selector, items, draw, most, opened = { count: most }) {
  const list = h(selector);
  const show = () => {
    const next = Math.min(items.length - opened.count, 4 * most);
    const onclick = () => {
      const first = opened.count;
      opened.count += next;
      show();
      const added = list.children[first];
      (added.matches("a") ? added : added.querySelector("a, button"))?.focus();
    };
    put(list, items.slice(0, opened.count).map(draw), next > 0 && h("button.more", { onclick }, t("more", next)));
  };
  show();
  return list;
}

export function section(title, count, ...children) {
  return h("section", {}, h("h3", {}, title, count != null && h("span.count", {}, String(count))), children);
}

/** Buttons of which one is pressed. */
export function switcher(labels, current, choose) {
  const button = (label, index) =>
    h("button", { "aria-pressed": String(index === current), "data-focus": label, onclick: () => choose(index) }, label);
  return h("div.switcher", {}, labels.map(button));
}

export function closeLink(href) {
  return h("a.close", { href, "aria-label": t("close") }, "×");
}

/** `text`, with each of `names` marked. */
export function marked(text, names) {
  const pattern = (name) =>
    name
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\w$/, (last) => `${last === "y" ? "(?:y|ie)" : last}(?:e?s)?\\b`)
      .replace(/^(?=\w)/, "\\b");
  const patterns = [...names].sort((a, b) => b.length - a.length).map(pattern);
  return text.split(new RegExp(`(${patterns.join("|")})`, "i")).map((part, index) => (index % 2 ? h("mark", {}, part) : part));
}

export function openDialog(className, title, ...children) {
  const dialog = h(`dialog.${className}`, {
    "aria-labelledby": "dialog-title",
    onclose: () => dialog.remove(),
    onmousedown: (event) => event.target === dialog && dialog.close(),
  });
  const close = h("button.close", { "aria-label": t("close"), onclick: () => dialog.close() }, "×");
  document.body.append(put(dialog, h("div", {}, h("div.top", {}, h("h2", { id: "dialog-title" }, title), close), children)));
  dialog.showModal();
  return dialog;
}

let toastTimer;

export function toast(...children) {
  put(byId("toast"), children);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => put(byId("toast")), 12_000);
}
