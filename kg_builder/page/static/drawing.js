// Turns a layout from the server into SVG, and lights parts of it up.
import { concept, edgeBetween } from "page/course";
import { svg } from "page/dom";
import { address } from "page/parts";
import { t } from "page/words";

const HALF = 15; // of a node's height
const HEAD = 6; // an arrowhead's length

export const filter = { hiddenSources: new Set(), leastWeight: 0 };

/** A drawing grows to `most` times its size, and shrinks to `least` times before it scrolls. */
export function draw(drawing, { most = 1, least = 0.7 } = {}) {
  // Links are worked out as if they ran downwards, and mirrored in the diagonal if they run sideways.
  const upright = ([x, y]) => (drawing.sideways ? [y, x] : [x, y]);
  const transform = drawing.sideways && "matrix(0 1 1 0 0 0)";
  const boxes = new Map();
  const rows = new Map();
  const linked = new Set(drawing.links.flatMap(({ source, target }) => [source, target]));
  for (const node of drawing.nodes.filter(({ id }) => linked.has(id))) {
    const [[x, y], [halfWidth, halfHeight]] = [upright([node.x, node.y]), upright([node.width / 2, HALF])];
    boxes.set(node.id, { x, y, halfWidth, halfHeight });
    rows.set(y, [...(rows.get(y) ?? []), boxes.get(node.id)]);
  }
  const routed = new Set(drawing.links.map((link) => link.source + link.target));
  // Edges that the layout leaves out stay out of sight until a filter or a chosen concept calls for them.
  const spare = [...boxes.keys()]
    .flatMap((id) => concept(id).into)
    .filter((edge) => edge.required && boxes.has(edge.source) && !routed.has(edge.source + edge.target));
  const link = ({ source, target, via }) => {
    const [from, to] = [boxes.get(source), boxes.get(target)];
    return drawLink(source, target, curve(from, to, via?.map(upright) ?? detour(from, to, rows), rows), !via);
  };
  const order = (a, b) => linked.has(b.id) - linked.has(a.id) || upright([a.x, a.y])[1] - upright([b.x, b.y])[1] || a.x + a.y - b.x - b.y;
  const style = { maxWidth: `${drawing.width * most}px`, minWidth: `${drawing.width * least}px` };
  return svg(
    "svg.drawing",
    { viewBox: `0 0 ${drawing.width} ${drawing.height}`, style, role: "group" },
    svg("g", { transform }, [...spare, ...drawing.links].map(link)),
    [...drawing.nodes].sort(order).map(drawNode),
  );
}

/** Points between the boxes of each row that an edge must cross. */
function detour(from, to, rows) {
  const crossed = [...rows.keys()].filter((y) => y > from.y && y < to.y).sort((a, b) => a - b);
  let x = from.x;
  return crossed.map((y, index) => {
    x += (to.x - x) / (crossed.length + 1 - index);
    const hit = rows.get(y).find((box) => Math.abs(x - box.x) < box.halfWidth + 6);
    if (hit) x = hit.x + (x < hit.x ? -1 : 1) * (hit.halfWidth + 6);
    return [x, y];
  });
}

/** An arrow's line and head, as SVG paths. It runs straight through rows, and bends between them. */
function curve(from, to, via, rows) {
  const port = (box, towards) => box.x + (box.halfWidth - 10) * Math.tanh((towards - box.x) / 220);
  const passes = via.map(([x, y]) => [x, y - rows.get(y)[0].halfHeight + 4, y + rows.get(y)[0].halfHeight - 4]);
  const end = to.y - to.halfHeight - HEAD;
  let [x, y] = [port(from, via[0]?.[0] ?? to.x), from.y + from.halfHeight];
  let line = `M${x} ${y}`;
  for (const [next, top, bottom] of [...passes, [port(to, via.at(-1)?.[0] ?? from.x), end, end]]) {
    line += `C${x} ${(y + top) / 2} ${next} ${(y + top) / 2} ${next} ${top}V${bottom}`;
    [x, y] = [next, bottom];
  }
  return { line, head: `M${x - 3.5} ${y}h7l-3.5 ${HEAD}z` };
}

function drawNode({ id, label, x, y, width }) {
  const { name, sources } = concept(id);
  return svg(
    `a.node.${sources}`,
    { href: address("concept", id), "data-concept": id, "aria-label": name },
    label !== name && svg("title", {}, name),
    svg("rect", { x: x - width / 2, y: y - HALF, width, height: 2 * HALF, rx: 9 }),
    svg("text", { x, y }, label),
    svg("g.step", { transform: `translate(${x - width / 2 + 2} ${y - HALF + 1})` }, svg("circle", { r: 9 }), svg("text")),
  );
}

function drawLink(source, target, { line, head }, isSpare) {
  const edge = edgeBetween(source, target);
  const names = [concept(source).name, concept(target).name];
  return svg(
    `a.link${isSpare ? ".spare" : ""}${edge?.required ? (edge.weight > 1 ? ".strong" : "") : ".indirect"}`,
    {
      href: edge?.required ? address("edge", source, target) : address("path", target),
      tabindex: -1, // the keyboard reaches an edge from either of its concepts
      "data-source": source,
      "data-target": target,
      "data-weight": edge?.required ? edge.weight : 0,
    },
    svg("title", {}, edge?.required ? names.join(" → ") : t("indirect", ...names)),
    svg("path.reach", { d: line }),
    svg("path.line", { d: line }),
    svg("path.head", { d: head }),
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
    const isSpare = link.classList.contains("spare");
    const isLit = steps
      ? !isSpare && steps.has(source) && steps.has(target)
      : Boolean(edges?.some((other) => other.source === source && other.target === target));
    const isHeavy = steps || Number(weight) >= filter.leastWeight;
    const isWanted = !isSpare || isLit || (!steps && filter.leastWeight > 1);
    if (isLit) link.parentNode.append(link); // over the others
    link.classList.toggle("lit", isLit);
    link.classList.toggle("dim", Boolean(lit) && !isLit);
    link.classList.toggle("filtered", !isHeavy || !isWanted || isFiltered(source) || isFiltered(target));
  }
}
