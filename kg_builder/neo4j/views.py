"""What makes a course readable in Neo4j Browser: a style, and queries that are ready to run."""

import json
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from kg_core.text import is_chinese

if TYPE_CHECKING:
    from kg_builder.course import Course

_QUERIES = Path(__file__).with_name("queries.cypher")
# The end of a query that draws the concepts `shown`, less the edges that a longer chain among them implies.
# Browser starts its layout from a circle in the order of the rows, so depth-first order spares most crossings.
_DRAW = """\
WITH shown, COLLECT {
  UNWIND shown AS after
  MATCH (before)-[edge:PREREQUISITE_OF]->(after) WHERE before IN shown AND NOT EXISTS {
    MATCH chain = (after)<-[:PREREQUISITE_OF*2..4]-(before) WHERE all(step IN nodes(chain) WHERE step IN shown)
  } RETURN edge
} AS edges
UNWIND shown AS concept
MATCH way = (concept)<-[:PREREQUISITE_OF*0..]-() WHERE all(edge IN relationships(way) WHERE edge IN edges)
WITH concept, edges, way ORDER BY length(way) DESC
WITH concept, edges, collect([step IN reverse(nodes(way)) | step.rank])[0] AS place ORDER BY place
RETURN concept, [edge IN edges WHERE endNode(edge) = concept] AS needs"""
_MAIN_CONCEPTS = 20
_NODE_COLOURS = {  # fill and border
    "node": ("#E2E8F0", "#A0AEC0"),
    "node.Course": ("#F9C6D3", "#D6668A"),
    "node.Chapter": ("#DDD0F7", "#9276D1"),
    "node.Slide": ("#FFFFFF", "#48A97C"),
    "node.Passage": ("#FFFFFF", "#D99A2B"),
    "node.Concept": ("#C5E1FA", "#4A90D9"),
    "node.BookOnly": ("#FDE7B5", "#D99A2B"),
    "node.SlidesOnly": ("#C8EFD9", "#48A97C"),
}
_ARROWS = {  # colour, width, type size and caption
    "relationship": ("#A0AEC0", "1px", "9px", "<type>"),
    "relationship.PREREQUISITE_OF": ("#5A6B85", "3px", "14px", "{weight}"),
    "relationship.COMES_BEFORE": ("#CBD5E0", "1px", "11px", "{weight}"),
}


def browser_style(course: "Course") -> dict[str, dict[str, str]]:
    """Browser's GraSS, in its JSON form. Chinese needs larger type, and its shorter names leave room for that."""
    chinese = is_chinese("".join(concept.name for concept in course.concepts))
    circle = {"diameter": "120px", "border-width": "2px", "font-size": "20px" if chinese else "15px"}
    text = {"text-color-external": "#4A5568", "text-color-internal": "#FFFFFF", "padding": "3px"}
    style = {
        selector: {"color": fill, "border-color": border, "text-color-internal": "#14213D", **circle}
        | {"caption": "{name}" if selector == "node" else "{caption}"}
        for selector, (fill, border) in _NODE_COLOURS.items()
    }
    for selector, (colour, width, size, caption) in _ARROWS.items():
        style[selector] = {"color": colour, "shaft-width": width, "font-size": size, "caption": caption, **text}
    return style


def ready_queries(course: "Course") -> list[str]:
    """Each starts with its title as a comment. The first draws the main concepts."""
    main = course.concepts[:_MAIN_CONCEPTS]
    goal = max(main, key=lambda concept: min(len(course.path(concept)), 12), default=None)
    values = {
        "course": course.id,
        "top": _MAIN_CONCEPTS,
        "concept": goal.name if goal else "",
        "chapter": next((concept.chapter + 1 for concept in main if concept.chapter is not None), 1),
    }
    literals = {name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}  # JSON's are Cypher's
    templates = _QUERIES.read_text(encoding="utf-8").strip().split("\n\n")
    return [Template(template).substitute(literals, draw=_DRAW) for template in templates]
