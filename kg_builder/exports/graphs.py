"""The graph for programs: NetworkX's node-link JSON, and GraphML for Gephi, yEd and Cytoscape."""

import json
from collections.abc import Mapping
from pathlib import Path

from kg_builder.exports.selection import chapter_title
from kg_builder.exports.text import xml_safe
from kg_core.graph import Concept, ConceptGraph, Edge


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
    import networkx as nx

    written: nx.DiGraph[str] = nx.DiGraph()
    for concept in graph.concepts:
        fields = {**node_fields(graph, concept), "label": concept.name, "aliases": " | ".join(concept.aliases)}
        written.add_node(concept.id, **_plain_values(fields))
    written.add_edges_from((edge.source, edge.target, edge_fields(edge)) for edge in graph.edges)
    with path.open("wb") as file:
        nx.write_graphml(written, file, named_key_ids=True)  # Gephi shows the key whose id is `label`


def _plain_values(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: xml_safe(value) if isinstance(value, str) else value for name, value in fields.items() if value}
