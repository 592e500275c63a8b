// One concept, or one edge, beside its chapter's map.
import { ApiError, get } from "page/api";
import { conceptActions, edgeActions } from "page/correcting";
import { byRank, chapterTitle, concept, findConcept } from "page/course";
import { h } from "page/dom";
import { chapterView } from "page/map";
import { address, chip, closeLink, marked, section, some, toast } from "page/parts";
import { citation, quotation } from "page/source";
import { language, t } from "page/words";

export async function conceptView(name) {
  const { id, chapter } = await findConcept(name);
  const [map, detail] = await Promise.all([chapterView(chapter, id), get(`concepts/${id}`)]);
  return { ...map, lights: { chosen: id }, panel: conceptPanel(concept(id), detail), title: detail.name, concept: id };
}

function conceptPanel(shown, { definition, defined_at, taught_at }) {
  const { id, name, aliases, sources, chapter, into, outOf } = shown;
  const names = [name, ...aliases];
  const copy = () => navigator.clipboard.writeText(location.href).then(() => toast(t("copied")));
  const place = ({ location, text }) => quotation(location, marked(text, names));
  return [
    closeLink(address("chapter", chapter)),
    h("p.eyebrow", {}, h(`span.key.${sources}`, {}, t(sources)), chapterTitle(chapter)),
    h("h2", {}, name),
    aliases.length > 0 && h("p.hint", {}, t("alsoCalled", aliases.join(language() === "zh" ? "、" : ", "))),
    definition && h("div.definition", {}, h("p", {}, marked(definition, names)), defined_at ? citation(defined_at) : h("p.hint", {}, t("teachersWords"))),
    h(
      "div.actions",
      {},
      h("a.button.primary", { href: address("path", id) }, t("studyPath")),
      navigator.clipboard && h("button", { onclick: copy }, t("copyLink")),
    ),
    neighbours(t("needs"), id, into.filter((edge) => edge.required)),
    neighbours(t("neededBy"), id, outOf.filter((edge) => edge.required)),
    taught_at.length > 0 && section(t("taughtIn"), taught_at.length, some("div.quotes", taught_at, place, 4)),
    neighbours(t("related"), id, [...into, ...outOf].filter((edge) => !edge.required), 4),
    conceptActions(shown),
  ];
}

function neighbours(title, id, edges, most = 8) {
  const byOther = new Map(edges.map((edge) => [concept(edge.source === id ? edge.target : edge.source), edge]));
  const pair = (other) => {
    const { source, target } = byOther.get(other);
    const why = t("why", concept(source).name, concept(target).name);
    return h(`span.pair.${other.sources}`, {}, chip(other.id), h("a.why", { href: address("edge", source, target), title: why, "aria-label": why }, "?"));
  };
  return edges.length > 0 && section(title, edges.length, some("div.chips", byRank(byOther.keys()), pair, most));
}

export async function edgeView(source, target) {
  const { id, chapter } = await findConcept(target);
  const [map, { edges }] = await Promise.all([chapterView(chapter, id), get(`concepts/${id}`)]);
  const edge = edges.find((other) => other.source === source);
  if (!edge) throw new ApiError(t("notFound"), 404);
  const title = t("before", concept(source).name, concept(id).name);
  const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  const panel = [
    closeLink(address("concept", id)),
    h("h2", {}, title),
    ends(edge),
    h("div.definition", {}, h("p", {}, t(`rule ${edge.rule}`), " ", edge.by_teacher && edge.rule !== "teacher" && t("confirmed")), h("code.hint", {}, edge.rule)),
    h(
      "dl.facts",
      {},
      fact(t("weight"), String(edge.weight)),
      fact(t("confidence"), percent(edge.confidence)),
      fact(t("inPaths"), t(edge.required ? "yes" : "no")),
    ),
    edgeActions(edge),
    edge.evidence.length > 0 && section(t("evidence"), null, evidence(edge, edge.evidence)),
  ];
  return { ...map, lights: { edge }, panel, title, concept: id };
}

export const percent = (share) => `${Math.round(100 * share)}%`;
export const ends = ({ source, target }) => h("div.ends", {}, chip(source), h("span", {}, "→"), chip(target));

export function evidence({ source, target }, pieces) {
  const names = [concept(source), concept(target)].flatMap(({ name, aliases }) => [name, ...aliases]);
  return h("div.quotes", {}, pieces.map(({ clue, text, location }) => quotation(location, marked(text, names), t(`clue ${clue}`))));
}
