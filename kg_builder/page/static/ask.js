// Questions, and their answers marked in the course's own words.
import { call } from "page/api";
import { concept } from "page/course";
import { h, put } from "page/dom";
import { chip, section } from "page/parts";
import { quotation } from "page/source";
import { t } from "page/words";

const MAX_QUESTION = 500;
const asked = []; // newest first: { question, reply or error }
let draft = "";
let answers;

export function askView() {
  const oninput = () => (draft = input.value);
  const input = h("input", { value: draft, placeholder: t("question"), "aria-label": t("question"), maxlength: MAX_QUESTION, "data-focus": "question", "data-first": true, oninput });
  const onsubmit = (event) => {
    event.preventDefault();
    if (draft.trim()) ask(draft.trim());
    input.value = draft = "";
  };
  answers = h("div.answers", { "aria-live": "polite" }, asked.map(drawAnswer));
  const form = h("form.ask", { onsubmit }, input, h("button.primary", {}, t("ask")));
  return { stage: h("div.column", {}, h("h2", {}, t("askTitle")), h("p.hint", {}, t("askHint")), form, answers) };
}

async function ask(question) {
  const entry = { question };
  asked.unshift(entry);
  answers.prepend(drawAnswer(entry));
  try {
    entry.reply = await call("ask", { question });
  } catch (error) {
    entry.error = error.message;
  }
  put(answers.children[asked.indexOf(entry)], [...drawAnswer(entry).children]);
}

function drawAnswer({ question, reply, error }) {
  const heading = h("h3.question", {}, question);
  if (!reply) return h("article.sheet", {}, heading, h("p.status", {}, error ?? t("thinking")));
  const { answer, citations } = reply;
  const concepts = reply.concepts.filter(concept);
  // A long answer that is marked in the quotations below need not be read twice.
  const isQuoted = answer?.length > 60 && answer.split("\n").every((line) => citations.some(({ quote }) => quote.includes(line)));
  return h(
    "article.sheet",
    {},
    heading,
    answer == null ? h("p.answer.declined", {}, t("declined")) : !isQuoted && h("p.answer", {}, answer),
    h("div.quotes", {}, citations.map((cited) => quotation(cited, highlighted(cited)))),
    concepts.length > 0 && section(t(answer == null ? "nearest" : "onTheMap"), null, h("div.chips", {}, concepts.map((id) => chip(id)))),
  );
}

function highlighted({ quote, highlight }) {
  if (!highlight) return [quote];
  const characters = [...quote]; // the server counts characters, and JavaScript UTF-16 units
  const part = (start, end) => characters.slice(start, end).join("");
  return [part(0, highlight[0]), h("mark", {}, part(...highlight)), part(highlight[1])];
}
