"""A 超星泛雅 knowledge-graph template: which column takes what. Its layouts vary, so the header row decides."""

import re
import warnings
from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet

from kg_core.errors import InputError

_HEADER_ROWS = 10
_HEADERS = {
    "kind": "节点类型",
    "names": "节点名称|[一二三四五六七1-7]级(?:知识点|节点|分类)",
    "before": "前置(?:节点|知识点)",
    "label": "标签",
    "description": "(?:节点|知识点)说明",
}
_OWN_HEADER = (
    "节点类型",
    *["节点名称"] * 7,
    "前置节点",
    "后置节点",
    "关联节点",
    "标签",
    "知识点分类",
    "节点说明",
    "教学目标",
)
_OWN_WIDTHS = {"A": 10, "B": 26, "C": 26, "I": 40, "N": 80}
_OWN_INSTRUCTIONS = "每行一个节点，名称填在所属层级的列中。节点类型为“分类”或“知识点”。多个前置节点用英文分号隔开。"


@dataclass(frozen=True)
class Sheet:
    """An empty sheet, to be filled from `first_row`. `columns` is keyed as `_HEADERS` is."""

    workbook: Workbook
    cells: Worksheet
    first_row: int
    columns: dict[str, list[int]]


def open_sheet(template: Path | None) -> Sheet:
    """The sheet to fill: in the teacher's template, less its example rows, or in our own."""
    workbook = _own_template() if template is None else _load(template)
    for cells in workbook.worksheets:
        for row in range(1, min(cells.max_row, _HEADER_ROWS) + 1):
            columns = _columns(cells, row)
            if "names" in columns and "before" in columns:
                for merged in [merged for merged in cells.merged_cells.ranges if merged.min_row > row]:
                    cells.unmerge_cells(merged.coord)
                cells.delete_rows(row + 1, cells.max_row)
                return Sheet(workbook, cells, row + 1, columns)
    raise InputError(template, "has no header row with 节点名称 and 前置节点. Download the template again, or omit it.")


def _columns(cells: Worksheet, row: int) -> dict[str, list[int]]:
    spans = {merged.min_col: merged.max_col for merged in cells.merged_cells.ranges if merged.min_row == row}
    columns: dict[str, list[int]] = defaultdict(list)
    for column, cell in enumerate(cells[row], 1):
        header = re.sub(r"[\s*＊]|[(（].*", "", str(cell.value or ""))
        for field in (field for field, pattern in _HEADERS.items() if re.fullmatch(pattern, header)):
            columns[field] += range(column, spans.get(column, column) + 1)
    return dict(columns)


def _load(template: Path) -> Workbook:
    try:
        content = template.read_bytes()
    except OSError as error:
        raise InputError(template, f"cannot be read ({error.strerror}). Check the path.") from error
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles that the template lacks
            return load_workbook(BytesIO(content))
    except Exception as error:  # a zip or XML reader fails in many ways
        raise InputError(template, "is not an .xlsx workbook. Open it in Excel or WPS and save it as .xlsx.") from error


def _own_template() -> Workbook:
    workbook = Workbook()
    cells = workbook.worksheets[0]
    cells.title = "知识图谱"
    cells.append([_OWN_INSTRUCTIONS])
    cells.append(_OWN_HEADER)
    cells.freeze_panes = "A3"
    for cell in cells[2]:
        cell.font = Font(bold=True)
    for column, width in _OWN_WIDTHS.items():
        cells.column_dimensions[column].width = width
    return workbook
