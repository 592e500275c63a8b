"""What users stored with a release must go on opening. Add a file for each new format, and never remake an old one."""

import shutil
from pathlib import Path

from kg_builder import Correction, open_course


def test_a_course_file_of_format_1_opens_whole_and_can_be_asked_and_corrected(tmp_path):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    course = open_course(tmp_path / "format-1.kg")
    assert (course.title, len(course.concepts), len(course.edges)) == ("Genetics, week one", 28, 117)
    assert (len(course.corrections), course.problems) == (4, ())
    assert course.concept("genome").name == "whole genome"
    assert course.concept("pea") in course.path("gene")
    assert "nucleotide" in course.ask("What is a nucleotide?").answer
    assert len(course.correct(Correction("drop", ("nucleotide",))).concepts) == len(course.concepts) - 1
