import re

import pytest
from playwright.sync_api import expect

import kg_builder
from kg_builder import Correction


def visit(tab, client, view=""):
    tab.goto(f"{client.base_url}#/{view}")
    expect(tab.locator("main")).to_have_attribute("aria-busy", "false")


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def test_the_map_opens_on_chapters_and_zooms_into_one(tab, site, chained):
    visit(tab, site)
    chapters = [chained.chapters[at] for at in sorted({concept.chapter for concept in chained.concepts})]
    titles = tab.locator(".card h3").all_inner_texts()
    assert all(title and chapter.title.endswith(title) for title, chapter in zip(titles, chapters, strict=True))
    tab.locator(".card h3").nth(1).click()
    expect(tab.locator("#stage h2")).to_contain_text(chapters[1].title)
    first = next(concept for concept in chained.concepts if concept.chapter == chapters[1].position)
    tab.locator(f".node[data-concept={first.id}]").click()
    expect(tab.locator("#panel h2")).to_have_text(first.name)
    expect(tab.locator(".node.chosen")).to_have_attribute("aria-label", first.name)
    assert tab.url.endswith(f"#/concept/{first.id}")


def test_the_filters_hide_concepts_by_source_and_links_by_weight(tab, site):
    visit(tab, site)

    def weights():
        return tab.locator(".link:not(.filtered)").evaluate_all("links => links.map(link => +link.dataset.weight)")

    assert min(weights()) < 2
    tab.get_by_label("Show links by weight").select_option("2")
    expect(tab.locator(".link[data-weight='1']:not(.filtered)")).to_have_count(0)
    assert set(weights()) == {2}
    expect(tab.locator(".node.textbook").first).to_be_visible()
    button(tab, "Book only").click()
    expect(tab.locator(".node.textbook:visible")).to_have_count(0)
    expect(tab.locator(".node.both").first).to_be_visible()


def test_the_keyboard_alone_finds_an_alias_and_reaches_its_path(tab, site, chained):
    visit(tab, site)
    tab.keyboard.press("/")
    tab.keyboard.type("Hereditary-Fac")
    tab.keyboard.press("Enter")
    expect(tab.locator("#panel h2")).to_have_text("gene")
    expect(tab.locator("#panel h2")).to_be_focused()
    tab.keyboard.press("Escape")
    expect(tab.locator(f".node[data-concept={chained.concept('gene').id}]")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#panel h2")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):  # past the definition's citation
        tab.keyboard.press(key)
    expect(tab.locator("#panel h2")).to_have_text("The path to gene")


def test_a_concept_has_its_own_link_and_leads_to_an_edges_evidence(tab, site, chained):
    edge = next(edge for edge in chained.edges if edge.required and edge.evidence and not edge.by_teacher)
    source, target = chained.concept(edge.source), chained.concept(edge.target)
    visit(tab, site, f"concept/{target.id}")
    expect(tab.locator("#panel .definition p").first).to_have_text(target.definition)
    expect(tab.locator("#panel .quote blockquote").first).not_to_be_empty()
    tab.get_by_label(f"Why {source.name} → {target.name}?").click()
    expect(tab.locator("#panel code")).to_have_text(edge.rule)
    expect(tab.locator("#panel")).to_contain_text(edge.evidence[0].quote.text)
    visit(tab, site, "concept/no-such-thing")
    expect(tab.locator("#stage")).to_contain_text("nothing at this address")


def test_ticking_what_you_know_shortens_the_path_and_is_remembered(tab, site, chained):
    visit(tab, site, "path/genotype")
    expect(tab.locator(".task .chip")).to_have_text([step.name for step in chained.path("genotype")])
    expect(tab.locator(".node.numbered")).to_have_count(len(chained.path("genotype")))
    tab.get_by_role("checkbox", name="I know allele", exact=True).click()
    left = {step.name for step in chained.path("genotype", known=["allele"])}
    expect(tab.locator(".node.numbered")).to_have_count(len(left))
    tab.reload()
    expect(tab.locator(".task .chip")).to_have_count(len(left))
    assert set(tab.locator(".task .chip").all_inner_texts()) == left and "gene" not in left
    button(tab, "Course map").click()
    expect(tab.locator(".cards .numbered")).to_have_count(len(left))


def test_an_answer_is_marked_in_its_source_and_linked_to_the_map(tab, site, chained):
    questions = ("How many pairs of chromosomes do humans have?", "Where does meiosis happen?", "What is an allele?")
    answer = next(a for a in map(chained.ask, questions) if a.citations and a.citations[0].highlight and a.concepts)
    cited = answer.citations[0]
    visit(tab, site, "ask")
    tab.get_by_label("Your question").fill(answer.question)
    tab.keyboard.press("Enter")
    expect(tab.locator(".answers mark").first).to_have_text(cited.quote[slice(*cited.highlight)])
    tab.get_by_label("Your question").fill("Who won the football World Cup in Brazil?")
    tab.keyboard.press("Enter")
    expect(tab.locator("article").first).to_contain_text("The course does not say.")
    tab.locator("article").last.locator(".chip").first.click()
    expect(tab.locator("#panel h2")).to_have_text(answer.concepts[0].name)


def test_the_review_charts_each_chapters_coverage(tab, site, chained):
    visit(tab, site, "review")
    coverage = chained.report().coverage
    expect(tab.locator(".chart summary")).to_have_count(len(coverage))
    at, row = next((at, row) for at, row in enumerate(coverage) if row.book_only)
    expect(tab.locator(".stack").nth(at).locator(".textbook")).to_have_text(str(len(row.book_only)))
    tab.locator(".chart summary").nth(at).click()
    expect(tab.locator("details[open] .chip.textbook").first).to_have_text(row.book_only[0].name)


def test_a_correction_survives_a_rebuild_which_the_page_notices(tab, tiny, serve):
    visit(tab, serve(tiny.build().file), "concept/stack")
    button(tab, "Rename").click()
    tab.keyboard.type("push | down")
    tab.keyboard.press("Enter")
    expect(tab.locator("#panel h2")).to_have_text("push | down")
    assert tiny.build(title="Second edition").concept("stack").name == "push | down"
    expect(tab.locator("h1")).to_have_text("Second edition")
    expect(tab.locator("#panel h2")).to_have_text("push | down")


def test_each_correction_is_a_click_and_can_be_undone(tab, tiny, serve):
    course = tiny.build()
    edge = course.edges[0]
    first, second = course.concept(edge.source).name, course.concept(edge.target).name
    client = serve(course.file)
    visit(tab, client, f"edge/{edge.source}/{edge.target}")
    button(tab, "Accept").click()
    expect(tab.locator("#panel")).to_contain_text("The teacher has confirmed")
    button(tab, "Reverse").click()
    expect(tab.locator("#panel h2")).to_have_text(f"Learn {second} before {first}")
    button(tab, "Drop").dblclick()
    expect(tab.locator("#panel h2")).to_have_text(first)
    visit(tab, client, "concept/heap")
    expect(tab.locator("#panel h2")).to_have_text("heap")
    button(tab, "Merge").click()
    tab.keyboard.type("queue")
    tab.keyboard.press("Enter")
    expect(tab.locator("#panel h2")).to_have_text("queue")
    made = [(made.action, *made.names) for made in kg_builder.open_course(course.file).corrections]
    assert made == [
        ("add edge", first, second),
        ("reverse edge", first, second),
        ("drop edge", second, first),
        ("merge", "queue", "heap"),
    ]
    button(tab, "Undo").click()
    expect(tab.locator("#toast")).to_have_text("Undone.")
    visit(tab, client, "review/history")
    for left in (3, 2, 1):
        expect(tab.locator(".row")).to_have_count(left)
        button(tab, "Undo").first.click()
    expect(tab.locator(".row")).to_have_count(0)
    assert kg_builder.open_course(course.file).edges == course.edges


@pytest.mark.parametrize("exported", [False, True])
def test_a_slide_titled_with_a_script_is_text(tab, tiny, serve, kg, exported):
    course = tiny.build(title=f"</title>{tiny.script}").correct(Correction("rename", ("heap", f"<!--{tiny.script}")))
    if exported:
        assert kg("export", course.file, "-o", tiny.folder / "course.html").returncode == 0
    root = (tiny.folder / "course.html").as_uri() if exported else serve(course.file).base_url
    tab.goto(f"{root}#/concept/heap")
    expect(tab.locator("h1")).to_have_text(f"</title>{tiny.script}")
    expect(tab.locator("#panel h2")).to_have_text(f"<!--{tiny.script}")
    expect(tab.locator("#panel .citation").first).to_contain_text(tiny.script)
    expect(tab.locator("#panel")).to_contain_text("<img src=x")
    if not exported:
        tab.locator("#panel .citation").first.click()
        expect(tab.locator("dialog img")).to_have_js_property("naturalWidth", 1600)
        expect(tab.locator("dialog h3")).to_have_text(f"{tiny.script} Heap")
    assert tab.evaluate("window.ran") is None


def test_the_exported_file_works_with_no_network(tab, chained, kg, tmp_path):
    assert kg("export", chained.file, "-o", tmp_path / "course.html").returncode == 0
    requests = []
    tab.context.set_offline(True)
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto((tmp_path / "course.html").as_uri())
    expect(tab.locator("#header nav a")).to_have_text(["Map", "Path"])
    tab.get_by_role("combobox", name="Find a concept").fill("genotype")
    tab.keyboard.press("Enter")
    expect(tab.locator("#panel .definition p").first).to_have_text(chained.concept("genotype").definition)
    expect(button(tab, "Drop")).to_have_count(0)
    tab.get_by_role("link", name="Study path").click()
    tab.get_by_role("checkbox", name="I know allele", exact=True).click()
    expect(tab.locator(".task")).to_have_count(len(chained.path("genotype", known=["allele"])))
    assert [url for url in requests if not url.startswith("data:")] == [(tmp_path / "course.html").as_uri()]


def test_a_chinese_course_speaks_chinese_and_fits_a_phone(tab, chinese, serve):
    client, concept = serve(chinese.file), chinese.concept("二叉树")
    tab.set_viewport_size({"width": 375, "height": 700})
    for view in ("", f"concept/{concept.id}", "path", f"path/{concept.id}", "ask", "review", "review/concepts"):
        tab.goto("about:blank")
        visit(tab, client, view)
        assert tab.evaluate("[...document.querySelectorAll('html, #stage, #panel')].every(e => e.scrollWidth <= 375)")
    expect(tab.locator("#header nav a")).to_have_text(["图谱", "路径", "提问", "审校"])
    tab.get_by_role("combobox", name="搜索知识点").fill("二叉樹")
    expect(tab.get_by_role("option").first).to_have_text(re.compile("^二叉树"))
    tab.keyboard.press("Escape")
    button(tab, "English").click()
    tab.reload()
    expect(tab.locator("#header nav a")).to_have_text(["Map", "Path", "Ask", "Review"])


def test_accepting_by_keyboard_clears_a_row_of_the_review_and_moves_to_the_next(tab, own_english, serve):
    report = own_english.report()
    part, edges = max(("doubtful", report.doubtful), ("disagreements", report.disagreements), key=lambda x: len(x[1]))
    visit(tab, serve(own_english.file), f"review/{part}")
    button(tab, "Accept").first.press("Enter")
    names = [own_english.concept(end).name for end in (edges[0].source, edges[0].target)]
    expect(tab.locator("#toast")).to_contain_text(f"Accepted {names[0]} → {names[1]}")
    after = getattr(kg_builder.open_course(own_english.file).report(), part)
    expect(tab.locator(".row .chip").nth(1)).to_have_text(own_english.concept(after[0].target).name)
    expect(tab.locator(".row").first.locator("[aria-disabled]")).to_have_count(0)
    expect(button(tab, "Accept").first).to_be_focused()
