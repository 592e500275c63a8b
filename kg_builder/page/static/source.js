// Citations, and the slide or page that one opens.
import { call, served } from "page/api";
import { h, put } from "page/dom";
import { openDialog } from "page/parts";
import { t } from "page/words";

function label({ role, page, printed_page }) {
  if (page == null) return t(role === "slides" ? "deck" : "book");
  return role === "slides" ? t("slide", page) : t("page", printed_page ?? page);
}

/** Where a place is. On a served page it opens the place. */
export function citation(place) {
  const name = place.file.split("/").at(-1).replace(/\.\w+$/, "");
  const where = [place.role === "slides" && name, place.section || (place.role !== "slides" && name)].filter(Boolean).join(" · ");
  const opens = served ? { onclick: () => openSource(place), "aria-haspopup": "dialog" } : {};
  return h(`${served ? "button" : "span"}.citation.${place.role}`, { title: place.file, ...opens }, h("b", {}, label(place)), h("span", {}, where));
}

export function quotation(place, words, note) {
  const hasWords = words.some((part) => part !== "");
  return h("figure.quote", {}, h("figcaption", {}, citation(place)), hasWords && h("blockquote", {}, words), note && h("p.hint", {}, note));
}

async function openSource(place) {
  const query = new URLSearchParams({ file: place.file, line: place.line });
  const status = h("p.status", { role: "status" }, t("drawing"));
  const body = h("div.original", {}, status);
  openDialog("source", [label(place), h("span.hint", {}, place.file)], body);
  try {
    const { no_picture, lines } = await call(`source?${query}`);
    const text = h("div.text", {}, lines.map((line) => drawLine(line, place.role)));
    put(body, put(status, t(no_picture ?? "drawing")), text);
    if (no_picture) return;
    const picture = h(`img.${place.role}`, {
      alt: `${label(place)}: ${place.section}`,
      onload: () => put(body, picture, h("details", {}, h("summary", {}, t("asText")), text)),
      onerror: () => put(status, t("failed")),
      src: `api/picture?${query}`,
    });
  } catch (error) {
    put(status, error.message);
  }
}

function drawLine({ text, kind, level }, role) {
  if (kind === "heading") return h("h3", {}, text);
  if (kind === "code") return h("pre", {}, text);
  const isBullet = role === "slides" && kind === "text";
  return isBullet ? h("p.bullet", { style: { marginLeft: `${1.2 * Math.max(level, 1)}em` } }, text) : h("p", {}, text);
}
