"""The graph for programs: NetworkX's node-link JSON, and GraphML for Gephi, yEd and Cytoscape."""

import json
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from kg_builder.exports.selection import chapter_title
from kg_builder.exports.text import xml_safe
from kg_core.graph import Concept, ConceptGraph, Edge

_GRAPHML_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}


def node_fields(graph: ConceptGraph, concept: Concept) -> dict[str, object]:
    return {
        "name": concept.name,
        "aliases": concept.aliases,
        "rank": concept.rank,
        "chapter": chapter_title(graph, concept) or None,
        "sources": concept.sources,
        "definition": concept.definition,
        "defined_at": concept.defined_at and str(concept.defined_at),
    }


def edge_fields(edge: Edge) -> dict[str, object]:
    return {"weight": float(edge.weight), "rule": edge.rule, "confidence": edge.confidence, "required": edge.required}


def write_json(graph: ConceptGraph, path: Path) -> None:
    nodes = [{"id": concept.id, **node_fields(graph, concept)} for concept in graph.concepts]
    edges = [{"source": edge.source, "target": edge.target, **edge_fields(edge)} for edge in graph.edges]
    content = {"directed": True, "multigraph": False, "graph": {}, "nodes": nodes, "edges": edges}
    path.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


def write_graphml(graph: ConceptGraph, path: Path) -> None:
    """Not through NetworkX, which writes booleans as `True`, and stricter readers refuse that."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    body = Element("graph", edgedefault="directed")
    keys: dict[str, dict[str, str]] = {}

    def add(tag: str, fields: Mapping[str, object], attributes: dict[str, str]) -> None:
        element = SubElement(body, tag, attributes)
        for name, value in fields.items():
            if value is not None:
                keys[name] = {"id": name, "for": tag, "attr.name": name, "attr.type": _GRAPHML_TYPES[type(value)]}
                SubElement(element, "data", key=name).text = (
                    xml_safe(value) if isinstance(value, str) else json.dumps(value)
                )

    for concept in graph.concepts:
        labels = {"label": concept.name, "aliases": " | ".join(concept.aliases) or None}  # Gephi shows `label`
        add("node", node_fields(graph, concept) | labels, {"id": concept.id})
    for edge in graph.edges:
        add("edge", edge_fields(edge), {"source": edge.source, "target": edge.target})
    root.extend([*(Element("key", attributes) for attributes in keys.values()), body])
    indent(root)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
