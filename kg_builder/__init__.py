"""Turn a course's slides and textbook into a prerequisite graph that answers questions.

course = kg_builder.build("my-course/", output="course.kg")
course = kg_builder.open_course("course.kg")
"""

from fusion.corrections import Correction, Problem
from fusion.report import Report
from kg_builder.course import Course, open_course
from kg_builder.neo4j.loading import PushedCourse, pushed_courses, remove_course
from kg_builder.neo4j.server import Neo4jError, Neo4jServer
from kg_builder.pipeline import build
from kg_core.errors import InputError, KgBuilderError, ModelError, UnknownConceptError, UnreadableFilesError
from kg_core.graph import Chapter, Concept, Edge, Evidence, Quote
from kg_core.outline import Location
from qa.answer import Answer, Citation

__all__ = [
    "Answer",
    "Chapter",
    "Citation",
    "Concept",
    "Correction",
    "Course",
    "Edge",
    "Evidence",
    "InputError",
    "KgBuilderError",
    "Location",
    "ModelError",
    "Neo4jError",
    "Neo4jServer",
    "Problem",
    "PushedCourse",
    "Quote",
    "Report",
    "UnknownConceptError",
    "UnreadableFilesError",
    "build",
    "open_course",
    "pushed_courses",
    "remove_course",
]
