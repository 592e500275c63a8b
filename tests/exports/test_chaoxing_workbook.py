"""The 超星 workbook, read back with calamine."""

import zipfile

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from kg_builder import InputError
from tests.exports.made_courses import AWKWARD_NAMES, chain, make_course


def rows(course, **options):
    path = course.file.with_suffix(".xlsx")
    course.export(path, **options)
    workbook = CalamineWorkbook.from_path(path)
    return workbook.get_sheet_by_name(workbook.sheet_names[-1], load_merged_cells=False).to_python(
        skip_empty_area=False
    )


def template(folder, *lines, merged=()):
    workbook = openpyxl.Workbook()
    workbook.active.append(["填写说明"])
    sheet = workbook.create_sheet("模板")
    for line in lines:
        sheet.append(line)
    for cells in merged:
        sheet.merge_cells(cells)
    workbook.save(folder / "模板.xlsx")
    return folder / "模板.xlsx"


def test_chapters_are_categories_and_concepts_their_knowledge_points(trees):
    _, header, *nodes = rows(trees)
    assert header[:2] + header[7:9] + header[13:14] == ["节点类型", "节点名称", "节点名称", "前置节点", "节点说明"]
    assert [(*row[:3], row[8], row[13]) for row in nodes] == [
        ("分类", "1 First", "", "", ""),
        ("知识点", "", "array", "", "array is idea 1."),
        ("知识点", "", "list", "array", "list is idea 2."),
        ("分类", "2 Second", "", "", ""),
        ("知识点", "", "tree", "list", "tree is idea 3."),
        ("知识点", "", "heap", "array", "heap is idea 4."),
    ]


def test_awkward_names_stay_text_and_relations_still_find_them(awkward):
    points = [row for row in rows(awkward) if row[0] == "知识点"]
    names = [name.replace(";", "；") for name in AWKWARD_NAMES]
    assert [row[2] for row in points] == names
    assert [row[8] for row in points] == ["", *names[:-1]]
    with zipfile.ZipFile(awkward.file.with_suffix(".xlsx")) as workbook:
        assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")


def test_no_two_nodes_share_a_name_even_when_cut_to_the_limit(tmp_path):
    course = make_course(tmp_path / "course.kg", ["树", "长" * 300, "长" * 301], titles=["树"])
    assert [row[1] + row[2] for row in rows(course)[2:]] == ["树（章）", "树", "长" * 256, "长" * 253 + "（2）"]


def test_a_large_course_is_pruned_by_rank_to_the_limits(tmp_path):
    names = [f"点{number}" for number in range(5100)]
    pairs = [one for start in range(5098, -1, -2) for one in chain(names[start : start + 2])]
    points = [row for row in rows(make_course(tmp_path / "course.kg", names, pairs)) if row[0] == "知识点"]
    assert [row[2] for row in points] == names[:5000]
    assert [row[8] for row in points if row[8]] == names[:4000:2]


def test_a_template_is_filled_by_its_header_and_loses_its_examples(trees, tmp_path):
    header = ["*一级知识点", "二级知识点", "三级知识点", "备注", "前置知识点（用;隔开）", "知识点说明"]
    given = template(tmp_path, header, *[["示例", "", "", "例"]] * 9, merged=["A2:A5"])
    found = rows(trees, template=given)
    assert found[:4] == [
        header,
        ["1 First", "", "", "", "", ""],
        ["", "array", "", "", "", "array is idea 1."],
        ["", "list", "", "", "array", "list is idea 2."],
    ]
    assert len(found) == 7


def test_a_header_merged_over_the_levels_counts_for_each(trees, tmp_path):
    given = template(tmp_path, ["说明"], ["节点类型", "节点名称", None, None, "前置节点"], merged=["B2:D2"])
    assert rows(trees, template=given)[4] == ["知识点", "", "list", "", "array"]


def test_a_wrong_template_is_named_with_the_cause(trees, tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    for given, cause in [
        (template(tmp_path, ["姓名", "成绩"]), "no header row"),
        (tmp_path / "old.xls", "save it as .xlsx"),
        (tmp_path / "missing.xlsx", "cannot be read"),
    ]:
        with pytest.raises(InputError, match=f"{given.name}: .*{cause}"):
            trees.export(tmp_path / "out.xlsx", template=given)
    assert not (tmp_path / "out.xlsx").exists()
