// A box that finds a concept by any of its names.
import { chapterTitle, course, findConcept } from "page/course";
import { h, put } from "page/dom";
import { t } from "page/words";

const MOST = 8;
const keys = new WeakMap();
let boxes = 0;

const key = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s\-‐'’]/g, "");

/** Whole names first, then those that start with the query, then those that hold it; each by rank. */
function matches(query) {
  const wanted = key(query);
  const tests = [(name) => name === wanted, (name) => name.startsWith(wanted), (name) => name.includes(wanted)];
  const found = new Map();
  for (const test of tests) {
    for (const concept of course.concepts.values()) {
      if (!keys.has(concept)) keys.set(concept, [concept.name, ...concept.aliases].map(key));
      const index = keys.get(concept).findIndex(test);
      if (index >= 0 && !found.has(concept)) found.set(concept, concept.aliases[index - 1]);
    }
  }
  return [...found].slice(0, MOST);
}

export function searchBox(choose) {
  const list = h("ul.matches", { id: `matches-${++boxes}`, role: "listbox", hidden: true, onmousedown: (event) => event.preventDefault() });
  let [found, active] = [[], 0];

  const pick = (concept) => {
    input.value = "";
    show([]);
    choose(concept);
  };
  const option = ([concept, alias], index) =>
    h(
      "li",
      { id: `${list.id}-${index}`, role: "option", "aria-selected": String(index === active), onclick: () => pick(concept) },
      h(`span.key.${concept.sources}`, {}, concept.name, alias && h("span.hint", {}, alias)),
      h("span.hint", {}, chapterTitle(concept.chapter)),
    );
  const show = (options, at = 0) => {
    [found, active] = [options, at];
    put(list, found.length ? found.map(option) : h("li.hint", {}, t("noMatch"))).hidden = !input.value.trim();
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", found.length ? `${list.id}-${active}` : "");
  };
  const search = async () => {
    const query = input.value.trim();
    show(query ? matches(query) : []);
    if (!query || found.length) return;
    // A server also knows plurals and Traditional characters.
    const other = await findConcept(query).catch(() => null);
    if (other && query === input.value.trim()) show([[other]]);
  };
  const onkeydown = (event) => {
    if (event.isComposing) return; // the keys belong to the input method
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step != null && found.length) show(found, (active + step) % found.length);
    else if (event.key === "Enter" && found.length) pick(found[active][0]);
    else if (event.key === "Escape" && input.value) [input.value, list.hidden] = ["", true];
    else return;
    event.preventDefault();
  };
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: t("search"),
    maxlength: 100,
    autocomplete: "off",
    "aria-label": t("search"),
    "aria-controls": list.id,
    "aria-expanded": "false",
    oninput: search,
    onfocus: search,
    onblur: () => (list.hidden = true),
    onkeydown,
  });
  return h("div.search", {}, input, list);
}
