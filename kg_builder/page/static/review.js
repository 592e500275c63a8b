// The report, for the teacher to act on.
import { get } from "page/api";
import { ends, evidence, percent } from "page/concept";
import { conceptActions, describe, edgeActions, once, undo } from "page/correcting";
import { chapterTitle, concept, course } from "page/course";
import { h } from "page/dom";
import { address, chip, chips, section, some } from "page/parts";
import { citation } from "page/source";
import { t } from "page/words";

const LISTS = {
  disagreements: edgeRow,
  doubtful: edgeRow,
  earlyUses: ({ concept: id, used_at, taught_at }) =>
    h("div.row", {}, chip(id), h("dl.places", {}, h("dt", {}, t("usedIn")), h("dd", {}, citation(used_at)), h("dt", {}, t("taughtIn")), h("dd", {}, citation(taught_at)))),
  concepts: (shown) => h("div.row", {}, h("div.line", {}, h("div.ends", {}, chip(shown.id), h("span.hint", {}, shown.aliases.join(" · "))), conceptActions(shown))),
  history: (correction) => h("div.row", {}, h("div.line", {}, describe(correction), h("div.actions.edit", {}, once(t("undo"), () => undo(correction))))),
};
const FIRST_ROWS = 12;
const opened = Object.fromEntries(Object.keys(LISTS).map((list) => [list, { count: FIRST_ROWS }]));

export async function reviewView(part = "coverage") {
  const [report, { corrections, problems }] = await Promise.all([get("report"), get("corrections")]);
  const items = { ...report, earlyUses: report.early_uses, concepts: [...course.concepts.values()], history: [...corrections].reverse() };
  const tab = (name) =>
    h("a", { href: address("review", name), "aria-current": name === part && "page", "data-focus": name }, t(name), name in LISTS && h("span.count", {}, String(items[name].length)));
  const list = () => (items[part].length ? some("div.rows", items[part], LISTS[part], FIRST_ROWS, opened[part]) : h("p.empty", {}, t("nothing")));
  return {
    stage: h(
      "div.review",
      {},
      h("div", {}, h("h2", {}, t("review")), h("p.hint", {}, t("reviewHint")), h("nav", {}, ["coverage", ...Object.keys(LISTS)].map(tab))),
      h("div.sheet", {}, problems.map(({ line, message }) => h("p.status", {}, t("noEffect", line, message))), Object.hasOwn(LISTS, part) ? list() : chart(report.coverage)),
    ),
  };
}

function edgeRow(edge) {
  const oneASide = ["slides", "textbook"].map((role) => edge.evidence.find(({ location }) => location.role === role)).filter(Boolean);
  return h(
    "div.row",
    {},
    h("div.line", {}, ends(edge), edgeActions(edge)),
    h("p.hint", {}, `${t(`rule ${edge.rule}`)} ${t("confidence")} ${percent(edge.confidence)}`),
    evidence(edge, oneASide),
  );
}

function chart(coverage) {
  if (!coverage.length) return h("p.empty", {}, t("noCoverage"));
  const counts = (row) => ({ both: row.in_both, slides: row.slides_only.length, textbook: row.book_only.length });
  const longest = Math.max(...coverage.map((row) => row.in_both + row.slides_only.length + row.book_only.length));
  const segment = ([source, count]) =>
    count > 0 && h(`span.${source}`, { title: `${t(source)}: ${count}`, style: { flex: `0 1 ${(100 * count) / longest}%` } }, String(count));
  const missing = (source, ids) => ids.length > 0 && section(t(source), ids.length, chips(ids.map(concept), 24));
  const bar = (row) =>
    h(
      "details",
      {},
      h("summary", {}, h("span", {}, chapterTitle(row.chapter)), h("span.stack", {}, Object.entries(counts(row)).map(segment))),
      missing("slides", row.slides_only),
      missing("textbook", row.book_only),
    );
  const keys = h("div.keys", {}, ["both", "slides", "textbook"].map((source) => h(`span.key.${source}`, {}, t(source))));
  return h("div.chart", {}, h("div.line", {}, h("h3", {}, t("coverage")), keys), coverage.map(bar));
}
