// The study plan for one concept.
import { get } from "page/api";
import { chapterTitle, concept, course, findConcept, withPrerequisites } from "page/course";
import { h, stored } from "page/dom";
import { draw } from "page/drawing";
import { cards } from "page/map";
import { address, chip, closeLink, marked, redraw, section, switcher } from "page/parts";
import { searchBox } from "page/search";
import { citation } from "page/source";
import { t } from "page/words";

let known;
let onCourseMap = false;

export async function pathView(name) {
  if (!name) return chooseGoal();
  known ??= new Set(stored.get(`known:${course.id}`));
  const goal = await findConcept(name);
  const { steps, drawing } = await get(`paths/${goal.id}`);
  const ticked = steps.filter((id) => known.has(id) && id !== goal.id);
  const skipped = withPrerequisites(ticked);
  const left = steps.filter((id) => !skipped.has(id));
  const details = await Promise.all(left.map((id) => get(`concepts/${id}`)));
  const title = t("pathTo", goal.name);
  const chooseMap = (index) => {
    onCourseMap = index === 1;
    redraw();
  };
  const drawStep = (detail, index) => [
    concept(detail.id).chapter !== concept(left[index - 1])?.chapter && h("li.chapter", { role: "presentation" }, chapterTitle(concept(detail.id).chapter)),
    step(detail, index + 1, detail.id === goal.id),
  ];
  return {
    title,
    concept: goal.id,
    scene: `path ${goal.id} ${onCourseMap}`,
    lights: { steps: new Map(left.map((id, index) => [id, index + 1])) },
    stage: [
      h("div.bar", {}, h("a.up", { href: address("path") }, `‹ ${t("chooseGoal")}`), switcher([t("pathAlone"), t("courseMap")], Number(onCourseMap), chooseMap)),
      onCourseMap ? cards(left) : h("div.sheet", {}, h("div.canvas", {}, draw(drawing, { most: 1.25 }))),
    ],
    panel: [
      closeLink(address("concept", goal.id)),
      h("h2", {}, title),
      h("p.hint", { role: "status" }, steps.length > 1 ? `${t("stepCount", left.length)} · ${t("tickHint")}` : t("noPrerequisites")),
      ticked.length > 0 && section(t("known"), steps.length - left.length, h("div.chips", {}, ticked.map((id) => h("label.known", {}, tick(id), concept(id).name)))),
      h("ol.steps", {}, details.map(drawStep)),
    ],
  };
}

function step({ id, definition, taught_at }, number, isGoal) {
  const firstPlaces = ["slides", "textbook"].map((role) => taught_at.find(({ location }) => location.role === role));
  return h(
    "li.task",
    {},
    h("span.number", {}, String(number)),
    h("div", {}, chip(id), definition && h("p", {}, marked(definition, [concept(id).name])), firstPlaces.map((place) => place && citation(place.location))),
    !isGoal && h("label.tick", { title: t("iKnow", concept(id).name) }, tick(id)),
  );
}

function tick(id) {
  const onchange = () => {
    if (!known.delete(id)) known.add(id);
    stored.set(`known:${course.id}`, [...known]);
    redraw();
  };
  return h("input", { type: "checkbox", checked: known.has(id), "aria-label": t("iKnow", concept(id).name), "data-focus": id, onchange });
}

function chooseGoal() {
  const goals = ({ position, concepts }) =>
    section(chapterTitle(position), null, h("div.chips", {}, concepts.slice(0, 6).map(({ id }) => chip(id, "path"))));
  const search = searchBox(({ id }) => (location.hash = address("path", id)));
  const column = [h("h2", {}, t("chooseGoal")), h("p.hint", {}, t("chooseGoalHint")), search, [...course.chapters.values()].map(goals)];
  return { stage: h("div.column", {}, column) };
}
