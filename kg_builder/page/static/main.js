// Draws the view that the address names, and keeps it up to date.
import { call, served } from "page/api";
import { askView } from "page/ask";
import { conceptView, edgeView } from "page/concept";
import { isSaving } from "page/correcting";
import { course, loadCourse } from "page/course";
import { byId, h, put } from "page/dom";
import { light } from "page/drawing";
import { chapterView, narrow, overview } from "page/map";
import { address } from "page/parts";
import { pathView } from "page/path";
import { reviewView } from "page/review";
import { searchBox } from "page/search";
import { language, speakByDefault, switchLanguage, t } from "page/words";

const CHECK_EVERY_MS = 4000;
const [header, main, stage, panel] = ["header", "main", "stage", "panel"].map(byId);
const scrolled = new Map();
let shown = {};
let drawings = 0;

function route() {
  const [name, ...values] = location.hash.slice(2).split("/");
  const views = new Map([
    ["chapter", (position) => chapterView(Number(position))],
    ["concept", conceptView],
    ["edge", edgeView],
    ["path", pathView],
    ["ask", served && askView],
    ["review", course.editable && reviewView],
  ]);
  const make = views.get(name) || overview;
  const tab = make !== overview && ["path", "ask", "review"].includes(name) ? name : "map";
  return { tab, make: async () => make(...values.filter(Boolean).map(decodeURIComponent)) };
}

function failure(error) {
  const message = error.status === 404 || error instanceof URIError ? t("notFound") : error.message;
  return { stage: h("div.column", {}, h("p.empty", {}, message), h("a.button", { href: "#/" }, t("backToMap"))) };
}

async function render() {
  const mine = ++drawings;
  const { tab, make } = route();
  main.ariaBusy = "true";
  const view = await make().catch(failure);
  if (mine !== drawings) return;
  const [before, focus, panelTop] = [shown, document.activeElement.dataset.focus, panel.scrollTop];
  const place = editButtons().indexOf(document.activeElement);
  const focusWasInside = main.contains(document.activeElement) || document.activeElement === document.body;
  shown = { scene: location.hash || "#/", ...view, hash: location.hash };
  scrolled.set(before.scene, stage.scrollTop);
  main.className = tab;
  put(stage, view.stage);
  put(panel, view.panel).hidden = !view.panel;
  light(stage, view.lights);
  stage.scrollTop = scrolled.get(shown.scene) ?? 0;
  panel.scrollTop = shown.hash === before.hash ? panelTop : 0;
  document.title = [view.title, course.title].filter(Boolean).join(" · ");
  for (const link of header.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  header.querySelector("[data-tab=path]").href = tab === "map" && view.concept ? address("path", view.concept) : address("path");
  if (shown.hash !== before.hash) (stage.querySelector(".node.chosen") ?? stage.querySelector(".chosen"))?.scrollIntoView({ block: "nearest", inline: "center" });
  if (before.scene && (shown.hash !== before.hash || focusWasInside)) moveFocus(focus, place, before);
  main.ariaBusy = "false";
}

const editButtons = () => [...stage.querySelectorAll(".edit button")];

/** Keeps the keyboard where it was or, in a new view, puts it at the start. */
function moveFocus(focus, place, before) {
  const target =
    [...main.querySelectorAll("[data-focus]")].find((element) => element.dataset.focus === focus) ??
    (shown.panel ? null : editButtons()[place]) ?? // the next row of a review has moved up
    (shown.panel ? panel.querySelector("h2") : stage.querySelector(`[data-first], .node[data-concept="${before.concept}"]`)) ??
    stage;
  if (target.matches("h2")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function drawHeader() {
  speakByDefault(course.language);
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  const tabs = ["map", "path", served && "ask", course.editable && "review"].filter(Boolean);
  const onclick = () => {
    switchLanguage();
    drawHeader();
    header.querySelector(".language").focus();
    render();
  };
  put(
    header,
    h("h1", {}, h("a", { href: "#/" }, course.title)),
    h("nav", {}, tabs.map((tab) => h("a", { href: tab === "map" ? "#/" : address(tab), "data-tab": tab }, t(tab)))),
    searchBox(({ id }) => (location.hash = address("concept", id))),
    h("button.language", { onclick }, t("otherLanguage")),
  );
}

function onKey(event) {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog")) return;
  if (event.key === "Escape") panel.querySelector(".close")?.click();
  if (event.key === "/" && !event.target.matches("input:not([type=checkbox])")) {
    event.preventDefault();
    header.querySelector("input").focus();
  }
}

async function noticeRebuild() {
  if (document.hidden || isSaving() || document.querySelector("dialog")) return;
  const { version } = await call("version").catch(() => course);
  if (version === course.version || isSaving()) return;
  await loadCourse();
  drawHeader();
  render();
}

try {
  await loadCourse();
  drawHeader();
  addEventListener("hashchange", render);
  addEventListener("redraw", render);
  addEventListener("keydown", onKey);
  narrow.addEventListener("change", render);
  if (served) {
    setInterval(noticeRebuild, CHECK_EVERY_MS);
    addEventListener("focus", noticeRebuild);
  }
  await render();
} catch (error) {
  put(stage, h("p.empty", {}, error.message));
}
