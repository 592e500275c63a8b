import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import kg_builder
from kg_builder import Correction
from kg_builder.page.content import MAIN_ON_CARD


def test_the_overview_holds_each_chapter_in_order_with_its_main_concepts(site, chained):
    course = site.get("/api/course").json()
    assert [concept["name"] for concept in course["concepts"]] == [concept.name for concept in chained.concepts]
    positions = [chapter["position"] for chapter in course["chapters"]]
    assert positions == sorted(positions) and len(positions) > 1
    for chapter in course["chapters"]:
        main = [c["id"] for c in course["concepts"] if c["chapter"] == chapter["position"]][:MAIN_ON_CARD]
        assert {node["id"] for node in chapter["drawing"]["nodes"]} == set(main)


def test_a_path_is_the_python_apis_and_its_drawing_keeps_the_order(site, chained):
    path = site.get("/api/paths/Genotypes").json()
    assert path["steps"] == [step.id for step in chained.path("genotype")]
    height = {node["id"]: node["x" if path["drawing"]["sideways"] else "y"] for node in path["drawing"]["nodes"]}
    within = [edge for edge in chained.edges if edge.required and edge.target in height]
    assert within and all(height[edge.source] < height[edge.target] for edge in within)


@pytest.mark.parametrize(
    ("method", "address", "options", "status", "says"),
    [
        ("GET", "/api/course", {"headers": {"Host": "rebound.example"}}, 403, "localhost"),
        ("GET", "/", {"headers": {"Host": "localhost.example:80"}}, 403, "localhost"),
        ("GET", "/api/course", {"headers": {"Origin": "http://other.example"}}, 403, "other sites"),
        ("POST", "/api/undo", {"headers": {"Origin": "null"}}, 403, "other sites"),
        ("POST", "/api/undo", {"headers": {"Origin": "http://127.0.0.1"}}, 403, "other sites"),
        ("POST", "/api/ask", {"json": {"question": "x" * 20_000}}, 413, "16,384"),
        ("POST", "/api/ask", {"json": {"question": "x" * 501}}, 422, "500"),
        ("POST", "/api/ask", {"content": [b"{}"]}, 411, "Content-Length"),
        ("POST", "/api/ask", {"json": {}}, 422, "question"),
        (
            "POST",
            "/api/ask",
            {"content": b'{"question": "\\ud800"}', "headers": {"Content-Type": "application/json"}},
            422,
            "question",
        ),
        ("POST", "/api/corrections", {"json": {"action": "burn", "names": ["gene"]}}, 422, "action"),
        ("POST", "/api/corrections", {"json": {"action": "rename", "names": ["gene"]}}, 400, "rename: "),
        ("POST", "/api/corrections", {"json": {"action": "add edge", "names": ["genotype", "gene"]}}, 400, "cycle"),
        ("GET", "/api/concepts/" + "x" * 5000, {}, 414, "4,096"),
        ("GET", "/api/concepts/genotipe", {}, 404, "Did you mean: genotype"),
        ("GET", "/api/chapters/99", {}, 404, "no chapter"),
        ("GET", "/api/source?file=../course.kg&line=0", {}, 404, "no such place"),
        ("GET", "/api/picture?file=textbook/01-genes-and-chromosomes.md&line=-1", {}, 404, "no such place"),
        ("GET", "/static/page.html", {}, 404, "Not Found"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(site, method, address, options, status, says):
    reply = site.request(method, address, **options)
    assert (reply.status_code, says in reply.json()["error"]) == (status, True), reply.text


def test_thirty_students_at_once_each_get_their_own_answer(site, chained):
    questions = [f"Define {concept.name}" for concept in chained.concepts[:12]]
    questions += [f"Where is {concept.name} taught?" for concept in chained.concepts[:12]]
    questions += [f"Why does {concept.name} matter?" for concept in chained.concepts[:6]]
    with ThreadPoolExecutor(30) as pool:
        replies = list(pool.map(lambda question: site.post("/api/ask", json={"question": question}).json(), questions))
    for question, reply in zip(questions, replies, strict=True):
        alone = chained.ask(question)
        assert (reply["question"], reply["answer"]) == (question, alone.answer)
        assert [cited["quote"] for cited in reply["citations"]] == [cited.quote for cited in alone.citations]
    assert len({reply["answer"] for reply in replies}) > 10


def test_a_citation_leads_to_the_text_that_holds_it(site):
    citations = site.post("/api/ask", json={"question": "What is an allele?"}).json()["citations"]
    assert citations
    for cited in citations:
        lines = site.get("/api/source", params={"file": cited["file"], "line": cited["line"]}).json()["lines"]
        assert cited["quote"].split("\n")[0] in "\n".join(line["text"] for line in lines)


def test_it_follows_the_file_and_outlasts_a_damaged_one(serve, own_english):
    client = serve(own_english.file)
    before = client.get("/api/version").json()
    own_english.correct(Correction("rename", ("allele", "gene variant")))
    assert client.get("/api/version").json() != before
    assert client.get("/api/concepts/allele").json()["name"] == "gene variant"
    own_english.file.write_text("not a course")
    assert client.get("/api/concepts/allele").json()["name"] == "gene variant"


def test_corrections_sent_at_once_are_all_kept(serve, own_english):
    client, names = serve(own_english.file), [concept.name for concept in own_english.concepts[:4]]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: client.post("/api/corrections", json={"action": "drop", "names": [name]}), names))
    assert {made.names[0] for made in kg_builder.open_course(own_english.file).corrections} == set(names)


def test_served_to_a_class_it_is_read_only(own_english):
    command = [sys.executable, "-m", "kg_builder", "serve", own_english.file, "--host", "0.0.0.0", "--port", "0"]
    with subprocess.Popen([*command, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = httpx.URL(server.stdout.readline().strip()).port
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
                assert client.get("/api/course", headers={"Host": "classroom.example"}).json()["editable"] is False
                for address in ("/api/corrections", "/api/undo"):
                    assert client.post(address, json={"action": "drop", "names": ["gene"]}).status_code == 403
                assert client.get("/api/corrections").status_code == 403
        finally:
            server.terminate()
    assert kg_builder.open_course(own_english.file).corrections == ()


def test_a_port_in_use_is_named(site, chained, kg):
    result = kg("serve", chained.file, "--port", site.base_url.port, "--no-browser")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Error: Port {site.base_url.port} is in use")
