import pytest

from kg_core.text import display_width


@pytest.mark.parametrize(("text", "width"), [("tree", 4), ("B树（2）", 8), ("Arné", 4), ("net\ufffe", 4)])
def test_only_wide_characters_count_double(text, width):
    assert display_width(text) == width
