import pytest

from tests.exports.made_courses import AWKWARD_NAMES, chain, edge, make_course


@pytest.fixture
def trees(tmp_path):
    """array and list are in chapter 1, tree and heap in chapter 2. array -> tree is implied by a chain."""
    edges = [
        edge("array", "list", 2, "agree_strong"),
        edge("list", "tree", 1.2, "agree_weak"),
        edge("array", "tree"),
        edge("array", "heap"),
        edge("heap", "tree", 0.2, "slides_only", required=False),
    ]
    return make_course(tmp_path / "trees.kg", ["array", "list", "tree", "heap"], edges)


@pytest.fixture
def awkward(tmp_path):
    return make_course(tmp_path / "awkward.kg", AWKWARD_NAMES, chain(AWKWARD_NAMES))
