import io

import pytest
from PIL import Image

from kg_builder.page.standalone import write_html


def colour_of(reply):
    assert reply.headers["content-type"] == "image/png"
    return Image.open(io.BytesIO(reply.content)).convert("RGB").getpixel((20, 20))


def test_a_slides_picture_is_its_own_though_hidden_and_wordless_slides_come_first(tiny, serve):
    client = serve(tiny.build().file)
    for page in (1, 5, 6):
        assert colour_of(client.get("/api/picture", params=tiny.place("deck.pptx", page))) == tiny.slides[page - 1][2]
    assert colour_of(client.get("/api/picture", params=tiny.place("book.pdf", 2))) == (255, 255, 255)


def hide_the_stack(tiny):
    tiny.write_deck([(*slide[:3], slide[3] or slide[0] == "Stack") for slide in tiny.slides])


def hide_and_move_the_stack(tiny):
    tiny.write_deck([(*tiny.slides[4][:3], True), *tiny.slides[:4], tiny.slides[5]])


@pytest.mark.parametrize(
    ("change", "file", "page", "obstacle"),
    [
        (hide_the_stack, "deck.pptx", 5, "hidden"),
        (hide_and_move_the_stack, "deck.pptx", 5, "hidden"),
        (lambda tiny: tiny.write_deck(tiny.slides[1:]), "deck.pptx", 5, "changed"),
        (lambda tiny: tiny.write_book(tiny.pages[::-1]), "book.pdf", 2, "changed"),
        (lambda tiny: tiny.write_book(tiny.pages[:1]), "book.pdf", 2, "changed"),
        (lambda tiny: (tiny.folder / "deck.pptx").unlink(), "deck.pptx", 5, "no_original"),
        (lambda tiny: (tiny.folder / "deck.pptx").write_text("broken"), "deck.pptx", 5, "changed"),
        (lambda tiny: (tiny.folder / "book.pdf").write_text("broken"), "book.pdf", 2, "changed"),
    ],
)
def test_an_original_that_has_changed_is_not_drawn(tiny, serve, change, file, page, obstacle):
    client, place = serve(tiny.build().file), tiny.place(file, page)
    assert client.get("/api/source", params=place).json()["no_picture"] is None
    change(tiny)
    source = client.get("/api/source", params=place).json()
    assert source["no_picture"] == obstacle
    assert bool(source["lines"]) == (obstacle != "hidden")
    assert client.get("/api/picture", params=place).status_code == 404


def test_a_slide_whose_words_are_the_same_waits_for_a_rebuild_too(tiny, serve):
    client, place = serve(tiny.build().file), tiny.place("deck.pptx", 5)
    assert colour_of(client.get("/api/picture", params=place)) == (0, 255, 0)
    tiny.write_deck([(title, line, (0, 99, 99), hidden) for title, line, _, hidden in tiny.slides])
    assert client.get("/api/source", params=place).json()["no_picture"] == "changed"
    assert client.get("/api/picture", params=place).status_code == 404
    tiny.build()
    assert colour_of(client.get("/api/picture", params=place)) == (0, 99, 99)


def test_without_libreoffice_a_slide_is_its_text(tiny, serve, monkeypatch):
    client = serve(tiny.build().file)
    monkeypatch.setattr("shutil.which", lambda *names, **options: None)
    source = client.get("/api/source", params=tiny.place("deck.pptx", 5)).json()
    assert source["no_picture"] == "no_libreoffice"
    assert [line["text"] for line in source["lines"]] == list(tiny.slides[4][:2])


def test_hidden_slides_and_notes_stay_out_even_of_a_course_that_holds_them(tiny, serve, tmp_path):
    course = tiny.build(include_private=True)
    assert course.concept("skiplist").taught_at
    client = serve(course.file)
    write_html(course, tmp_path / "course.html")
    said = [(tmp_path / "course.html").read_text(encoding="utf-8")]
    said += [client.get(f"/api/{address}").text for address in ("course", "report")]
    said += [client.get(f"/api/concepts/{concept.id}").text for concept in course.concepts]
    said += [client.get("/api/source", params={"file": "deck.pptx", "line": line}).text for line in range(20)]
    for question in ("How many marks is it worth in the exam?", "Is the stack on the exam? Whisper it."):
        reply = client.post("/api/ask", json={"question": question}).json()
        said.append(str([reply["answer"], reply["citations"]]))
    everything = "\n".join(said)
    assert "grows at one end" in everything
    assert [secret for secret in ("skiplist", "forty marks", "Marking", "the resit") if secret in everything] == []
