// The teacher's corrections, and undoing them.
import { call } from "page/api";
import { concept, course, loadCourse } from "page/course";
import { h } from "page/dom";
import { address, openDialog, redraw, toast } from "page/parts";
import { searchBox } from "page/search";
import { t } from "page/words";

let queue = Promise.resolve();
let waiting = 0;

export const isSaving = () => waiting > 0;
export const describe = ({ action, names: [first, ...rest] }) => t(`did ${action}`, first, rest.join(", "));

/** Sends one change after another. `then` is where to go if the view that made it will be gone. */
function send(route, { action, names }, done, then) {
  const from = location.hash;
  waiting += 1;
  toast(t("saving"));
  queue = queue.then(async () => {
    try {
      await call(route, { action, names });
      await loadCourse();
      if (then && location.hash === from) history.replaceState(null, "", then());
      toast(done);
    } catch (error) {
      toast(t("notSaved", error.message));
    }
    waiting -= 1;
    redraw();
  });
}

export const undo = (correction) => send("undo", correction, t("undone"));

function correct(action, names, then) {
  const correction = { action, names };
  const done = [describe(correction), h("button", { onclick: () => undo(correction) }, t("undo"))];
  send("corrections", correction, done, location.hash.startsWith("#/review") ? null : then);
}

/** A button whose row goes still once it is pressed, so that a double click makes one correction. */
export function once(label, act) {
  const onclick = ({ target }) => {
    if (target.parentElement.ariaDisabled) return;
    target.parentElement.ariaDisabled = "true";
    act();
  };
  return h("button", { onclick }, label);
}

export function edgeActions({ source, target, by_teacher }) {
  const names = [concept(source).name, concept(target).name];
  return (
    course.editable &&
    h(
      "div.actions.edit",
      {},
      !by_teacher && once(t("accept"), () => correct("add edge", names)),
      once(t("reverse"), () => correct("reverse edge", names, () => address("edge", target, source))),
      once(t("drop"), () => correct("drop edge", names, () => address("concept", target))),
    )
  );
}

export function conceptActions({ id, name, chapter }) {
  const afterDrop = () => (course.chapters.has(chapter) ? address("chapter", chapter) : "#/");
  return (
    course.editable &&
    h(
      "div.actions.edit",
      {},
      h("button", { onclick: () => rename(name) }, t("rename")),
      h("button", { onclick: () => merge(id, name) }, t("merge")),
      once(t("drop"), () => correct("drop", [name], afterDrop)),
    )
  );
}

function rename(name) {
  const input = h("input", { value: name, maxlength: 200, required: true, "aria-labelledby": "dialog-title" });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    if (input.value.trim() && input.value.trim() !== name) correct("rename", [name, input.value.trim()]);
  };
  const dialog = openDialog("prompt", t("newName", name), h("form.ask", { onsubmit }, input, h("button.primary", {}, t("save"))));
  input.focus();
  input.select();
}

function merge(id, name) {
  const box = searchBox((kept) => {
    dialog.close();
    if (kept.id !== id) correct("merge", [kept.name, name], () => address("concept", kept.id));
  });
  const dialog = openDialog("prompt", t("mergeInto", name), box);
  box.querySelector("input").focus();
}
