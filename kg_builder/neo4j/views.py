"""What makes a course readable in Neo4j Browser: a style, and queries that are ready to run."""

import json
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg_builder.course import Course

_QUERIES = Path(__file__).with_name("queries.cypher")
# The end of a query that draws the concepts `shown`, less the edges that a longer chain among them implies.
_DRAW = """\
UNWIND shown AS concept
OPTIONAL MATCH (concept)<-[edge:PREREQUISITE_OF]-(before)
WHERE before IN shown AND NOT EXISTS {
  MATCH chain = (concept)<-[:PREREQUISITE_OF*2..4]-(before) WHERE all(step IN nodes(chain) WHERE step IN shown)
}
RETURN concept, edge"""
_MAIN_CONCEPTS = 20


def _node(fill: str, border: str) -> dict[str, str]:
    colours = {"color": fill, "border-color": border, "text-color-internal": "#14213D"}
    return {**colours, "diameter": "100px", "border-width": "2px", "font-size": "15px", "caption": "{caption}"}


def _relationship(colour: str, width: int, caption: str) -> dict[str, str]:
    text = {"text-color-external": "#4A5568", "text-color-internal": "#FFFFFF", "font-size": "11px", "caption": caption}
    return {"color": colour, "shaft-width": f"{width}px", "padding": "3px", **text}


STYLE = {
    "node": _node("#E2E8F0", "#A0AEC0"),
    "relationship": _relationship("#A0AEC0", 1, "<type>"),
    "node.Course": _node("#F9C6D3", "#D6668A"),
    "node.Chapter": _node("#DDD0F7", "#9276D1"),
    "node.Slide": _node("#FFFFFF", "#48A97C"),
    "node.Passage": _node("#FFFFFF", "#D99A2B"),
    "node.Concept": _node("#C5E1FA", "#4A90D9"),
    "node.BookOnly": _node("#FDE7B5", "#D99A2B"),
    "node.SlidesOnly": _node("#C8EFD9", "#48A97C"),
    "relationship.PREREQUISITE_OF": _relationship("#5A6B85", 3, "{weight}"),
    "relationship.COMES_BEFORE": _relationship("#CBD5E0", 1, "{weight}"),
}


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
