"""The graph for programs: NetworkX's node-link JSON."""

import json
from pathlib import Path

from kg_core.graph import ConceptGraph


def write_json(graph: ConceptGraph, path: Path) -> None:
    nodes = [{"id": c.id, "name": c.name, "aliases": c.aliases, "rank": c.rank} for c in graph.concepts]
    fields = ("source", "target", "weight", "rule", "confidence", "required")
    edges = [{field: getattr(edge, field) for field in fields} for edge in graph.edges]
    content = {"directed": True, "multigraph": False, "graph": {}, "nodes": nodes, "edges": edges}
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
