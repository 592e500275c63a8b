"""A course without its hidden slides and speaker notes, which the page never shows."""

from dataclasses import replace

from kg_builder.course import Course
from kg_builder.course_file import CourseFile
from kg_core.graph import Term


def public_edition(course: Course) -> Course:
    """`course` itself, unless it was built with its private lines. Then it is put together again, in memory."""
    if not any(line.private for document in course.documents for line in document.lines):
        return course
    from kg_builder.assembly import assemble
    from kg_builder.corrections_file import format_correction
    from qa.index import write_index

    documents = [
        replace(document, lines=tuple(line for line in document.lines if not line.private))
        for document in course.documents
    ]
    named = {mention.concept for mention in course.mentions}
    in_public = {m.concept for m in course.mentions if not course.documents[m.document].lines[m.line].private}
    secret = named - in_public
    original, file = CourseFile.open(course.file), CourseFile(course.file)
    terms = [term for term in original.read("terms", Term) if term.id not in secret]
    file.write(documents=documents, terms=terms)
    with file.database() as database, database:
        write_index(database, documents)
    assemble(file, original.header(), documents, terms, "\n".join(map(format_correction, course.corrections)))
    return Course(file)
