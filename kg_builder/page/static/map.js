// The map: every chapter with its main concepts, or one chapter close up.
import { get } from "page/api";
import { byRank, chapterTitle, concept, course } from "page/course";
import { h } from "page/dom";
import { draw, filter } from "page/drawing";
import { address, chip, chips, redraw, section, switcher } from "page/parts";
import { t } from "page/words";

export const narrow = matchMedia("(max-width: 760px)");
const SOURCES = ["both", "slides", "textbook", "teacher"];
const NUMBERED = /^((?:chapter|lecture|unit|week|appendix)\s*\d+|第\s*\S{1,3}?\s*[章讲講]|\d+(?=\.?\s))[\s.:：、]*([^\d\s.].*)/i;
const MOST_BESIDE = 6;
let drawMore = false;

export function overview() {
  if (course.chapters.size === 1) return chapterView(...course.chapters.keys());
  const counts = [t("chapterCount", course.chapters.size), t("conceptCount", course.concepts.size), t("arrows")];
  return {
    stage: [
      h("div.bar", {}, h("div", {}, h("h2", {}, t("courseMap")), h("p.hint", {}, counts.join(" · "))), filters()),
      course.concepts.size ? cards() : h("p.empty", {}, t("noConcepts")),
    ],
  };
}

/** A card a chapter. `steps` are concepts to show as well, where a card does not draw them. */
export function cards(steps = []) {
  const card = ({ position, drawing, concepts }) => {
    const [, number, title] = NUMBERED.exec(chapterTitle(position)) ?? [null, "", chapterTitle(position)];
    const others = steps.filter((id) => concept(id).chapter === position && !drawing.nodes.some((node) => node.id === id));
    return h(
      "li.card",
      {},
      h("a.title", { href: address("chapter", position) }, h("span.hint", {}, number), h("span.hint", {}, t("conceptCount", concepts.length)), h("h3", {}, title)),
      h("div", {}, draw(drawing, { least: 0, most: 1.05 }), others.length > 0 && h("div.chips", {}, others.map((id) => chip(id)))),
    );
  };
  return h("ol.cards", {}, [...course.chapters.values()].map(card));
}

/** With a `chosen` concept, its neighbours that the drawing lacks are shown above and below it. */
export async function chapterView(position, chosen) {
  const drawings = await get(`chapters/${position}`);
  const more = !narrow.matches && drawings.more;
  const { concepts } = course.chapters.get(position);
  const drawing = (drawMore && more) || (narrow.matches ? drawings.narrow : drawings.wide);
  const drawn = new Set(drawing.nodes.map(({ id }) => id));
  const rest = concepts.filter(({ id }) => !drawn.has(id));
  const chooseDetail = (index) => {
    drawMore = index === 1;
    redraw();
  };
  const undrawn = (edges, end) => byRank(edges.filter((edge) => edge.required && !drawn.has(edge[end])).map((edge) => concept(edge[end])));
  const needed = undrawn(concept(chosen)?.into ?? [], "source");
  const earlier = [...new Set([...needed, ...builtOn(position, drawing)])].slice(0, Math.max(MOST_BESIDE, needed.length));
  const later = undrawn(concept(chosen)?.outOf ?? [], "target").slice(0, MOST_BESIDE);
  const strip = (label, shown) => shown.length > 0 && h("div.strip", {}, h("span.hint", {}, label), shown.map(({ id }) => chip(id)));
  return {
    scene: `chapter ${position} ${drawMore}`,
    stage: [
      h(
        "div.bar",
        {},
        h("div", {}, h("a.up", { href: "#/" }, `‹ ${t("courseMap")}`), h("h2", {}, chapterTitle(position), turners(position))),
        h("div.tools", {}, more && switcher([t("drawMain"), t("drawMore")], Number(drawMore), chooseDetail), filters()),
      ),
      h(
        "div.sheet",
        {},
        strip(t("buildsOn"), earlier),
        h("div.canvas", {}, draw(drawing, { most: drawing.height > 500 ? 1 : 1.2 })),
        strip(t("leadsTo"), later),
      ),
      rest.length > 0 && section(t("alsoHere"), rest.length, chips(rest, Math.max(60, rest.indexOf(concept(chosen)) + 1))),
    ],
  };
}

/** The concepts of other chapters that the drawn ones need most. */
function builtOn(position, drawing) {
  const uses = new Map();
  for (const edge of drawing.nodes.flatMap((node) => concept(node.id).into)) {
    const source = concept(edge.source);
    if (edge.required && source.chapter < position) uses.set(source, (uses.get(source) ?? 0) + 1);
  }
  return byRank(uses.keys()).sort((a, b) => uses.get(b) - uses.get(a));
}

function turners(position) {
  const positions = [...course.chapters.keys()];
  const turner = (step, label, sign) => {
    const to = positions[positions.indexOf(position) + step];
    return to != null && h("a.turn", { href: address("chapter", to), "aria-label": label, title: chapterTitle(to), "data-focus": label }, sign);
  };
  return h("span.turners", {}, turner(-1, t("previousChapter"), "‹"), turner(1, t("nextChapter"), "›"));
}

function filters() {
  const present = new Set([...course.concepts.values()].map(({ sources }) => sources));
  const toggle = (source) => {
    const onclick = () => {
      if (!filter.hiddenSources.delete(source)) filter.hiddenSources.add(source);
      redraw();
    };
    const pressed = String(!filter.hiddenSources.has(source));
    return h(`button.key.${source}`, { "aria-pressed": pressed, "data-focus": source, onclick }, t(source));
  };
  const onchange = (event) => {
    filter.leastWeight = Number(event.target.value);
    redraw();
  };
  const option = (weight) =>
    h("option", { value: weight, selected: weight === filter.leastWeight }, weight ? t("leastWeight", weight) : t("anyWeight"));
  return h(
    "div.tools",
    {},
    h("div.keys", { role: "group", "aria-label": t("bySource") }, SOURCES.filter((source) => present.has(source)).map(toggle)),
    h("select", { "aria-label": t("byWeight"), "data-focus": "weight", onchange }, [0, 1, 1.2, 2].map(option)),
  );
}
