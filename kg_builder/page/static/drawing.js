// Turns a layout from the server into SVG, and lights parts of it up.
import { concept, edgeBetween } from "page/course";
import { svg } from "page/dom";
import { address } from "page/parts";
import { t } from "page/words";

const HALF = 15; // of a node's height
const HEAD = 6; // an arrowhead's length

export const filter = { hiddenSources: new Set(), leastWeight: 0 };

/** `view` is where a click on a node leads. A drawing shrinks to fit down to `least`, then scrolls. */
export function draw(drawing, { view = "concept", most = 1, least = 0.72 } = {}) {
  const nodes = new Map(drawing.nodes.map((node) => [node.id, node]));
  const routed = new Set(drawing.links.map((link) => link.source + link.target));
  // Edges that other links already imply stay out of sight until a filter or a chosen concept calls for them.
  const implied = drawing.nodes
    .flatMap((node) => concept(node.id).into)
    .filter((edge) => edge.required && nodes.has(edge.source) && !routed.has(edge.source + edge.target));
  const rows = new Map(drawing.nodes.map(({ y }) => [y, drawing.nodes.filter((node) => node.y === y)]));
  const style = { maxWidth: `${drawing.width * most}px`, minWidth: `${drawing.width * least}px` };
  return svg(
    "svg.drawing",
    { viewBox: `0 0 ${drawing.width} ${drawing.height}`, style, role: "group" },
    implied.map((edge) => drawLink({ ...edge, via: detour(edge, nodes, rows) }, nodes, ".implied")),
    drawing.links.map((link) => drawLink(link, nodes)),
    [...drawing.nodes].sort((a, b) => a.y - b.y || a.x - b.x).map((node) => drawNode(node, view)),
  );
}

/** Points between the nodes of each row that an edge must cross. */
function detour({ source, target }, nodes, rows) {
  const [from, to] = [nodes.get(source), nodes.get(target)];
  const crossed = [...rows.keys()].filter((y) => y > from.y && y < to.y).sort((a, b) => a - b);
  let x = from.x;
  return crossed.map((y, index) => {
    x += (to.x - x) / (crossed.length + 1 - index);
    const hit = rows.get(y).find((node) => Math.abs(x - node.x) < node.width / 2 + 6);
    if (hit) x = hit.x + (x < hit.x ? -1 : 1) * (hit.width / 2 + 6);
    return [x, y];
  });
}

function drawNode({ id, label, x, y, width }, view) {
  const { name, sources } = concept(id);
  return svg(
    `a.node.${sources}`,
    { href: address(view, id), "data-concept": id, "aria-label": name },
    label !== name && svg("title", {}, name),
    svg("rect", { x: x - width / 2, y: y - HALF, width, height: 2 * HALF, rx: 9 }),
    svg("text", { x, y }, label),
    svg("g.step", { transform: `translate(${x - width / 2 + 2} ${y - HALF + 1})` }, svg("circle", { r: 9 }), svg("text")),
  );
}

function drawLink({ source, target, via }, nodes, kind = "") {
  const [from, to] = [nodes.get(source), nodes.get(target)];
  const edge = edgeBetween(source, target);
  const port = (node, towards) => node.x + (node.width / 2 - 10) * Math.tanh((towards - node.x) / 220);
  let [x, y] = [port(from, via[0]?.[0] ?? to.x), from.y + HALF];
  let d = `M${x} ${y}`;
  const end = [port(to, via.at(-1)?.[0] ?? from.x), to.y - HALF - HEAD];
  for (const [nextX, top, bottom] of [...via.map(([x, y]) => [x, y - HALF + 4, y + HALF - 4]), [...end, end[1]]]) {
    d += `C${x} ${(y + top) / 2} ${nextX} ${(y + top) / 2} ${nextX} ${top}V${bottom}`;
    [x, y] = [nextX, bottom];
  }
  const names = [concept(source).name, concept(target).name];
  return svg(
    `a.link${kind}${edge?.required ? (edge.weight > 1 ? ".strong" : "") : ".indirect"}`,
    {
      href: edge?.required ? address("edge", source, target) : address("path", target),
      tabindex: -1, // the keyboard reaches an edge from either of its concepts
      "data-source": source,
      "data-target": target,
      "data-weight": edge?.required ? edge.weight : 0,
    },
    svg("title", {}, edge?.required ? names.join(" → ") : t("indirect", ...names)),
    svg("path.reach", { d }),
    svg("path.line", { d }),
    svg("path.head", { d: `M${x - 3.5} ${y}h7l-3.5 ${HEAD}z` }),
  );
}

/**
 * Applies the filter under `root`, and lights up one of: `chosen` (a concept and its neighbours), `edge`, or `steps`
 * (a Map from concept to its number on a path).
 */
export function light(root, { chosen, edge, steps } = {}) {
  const near = chosen && [...concept(chosen).into, ...concept(chosen).outOf].filter((other) => other.required);
  const edges = near ?? (edge && [edge]);
  const lit = steps ?? (edges && new Set([chosen, ...edges.flatMap(({ source, target }) => [source, target])]));
  const isFiltered = (id) => !steps && id !== chosen && filter.hiddenSources.has(concept(id).sources);
  for (const node of root.querySelectorAll("[data-concept]")) {
    const id = node.dataset.concept;
    node.classList.toggle("chosen", id === chosen || id === edge?.source || id === edge?.target);
    node.classList.toggle("dim", Boolean(lit) && !lit.has(id));
    node.classList.toggle("filtered", isFiltered(id));
    node.classList.toggle("numbered", Boolean(steps?.has(id)));
    node.dataset.step = steps?.get(id) ?? "";
    node.querySelector(".step text")?.replaceChildren(node.dataset.step);
  }
  for (const link of root.querySelectorAll(".link")) {
    const { source, target, weight } = link.dataset;
    const isImplied = link.classList.contains("implied");
    const isLit = steps
      ? !isImplied && steps.has(source) && steps.has(target)
      : Boolean(edges?.some((other) => other.source === source && other.target === target));
    const isHeavy = steps || Number(weight) >= filter.leastWeight;
    const isWanted = !isImplied || isLit || (!steps && filter.leastWeight > 1);
    link.classList.toggle("lit", isLit);
    link.classList.toggle("dim", Boolean(lit) && !isLit);
    link.classList.toggle("filtered", !isHeavy || !isWanted || isFiltered(source) || isFiltered(target));
  }
}
