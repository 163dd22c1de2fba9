"""`grader open`: the whole way in Chromium, and each step's edges without it."""

import io
import json
import os
import re
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

import grader
from grader.domain.feedback import Note
from grader.domain.grade import Grade
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension
from grader.files.disk import bundled
from grader.intake import find_essays
from grader.review.server import Server
from grader.rubric import load_rubric
from grader.store import Store
from grader.workspace.app import application
from grader.workspace.desk import Desk
from tests.support.classroom import ESSAY
from tests.support.classroom import RUBRIC as FLOOD
from tests.support.exams import CAUSES, REMEDIES, write_exam, write_sheet
from tests.support.gradebooks import CANVAS, rows_of
from tests.support.pupils import story
from tests.support.reviewing import PHONE, Teacher, reviewing, running
from tests.support.sunday_library import CLAIM, LEVELS, RUBRIC, essay, fill, grade
from tests.support.traces import found

KEY = "sk-typed-on-the-page-0123456789"


@contextmanager
def opened(folder):
    desk = Desk(folder, say=print)
    with running(Server(application(desk), desk.close, desk.root, 0)) as address:
        yield address


class Visitor(Teacher):
    """At one assignment, once `new` has made it."""

    assignment = "7b"

    def link(self, path, **query):
        return super().link(path, **{"in": self.assignment} | query)

    def post(self, path, files=(), expect=200, query=None, **fields):
        files = [("files", each) for each in dict(files).items()]
        reply = self.client.post(self.link(path, **query or {}), data=fields, files=files)
        assert reply.status_code == expect, reply.text
        return reply.json()

    def new(self, files, rubric=FLOOD):
        self.post("/new", files, name=self.assignment)
        self.post("/rubric/choose", {"mine.yaml": rubric.encode()})

    def text(self, path, **query):
        return " ".join(self.page(path, **query).find(".//main").text_content().split())

    def press(self, path, label):
        """A button that sends nothing but its own value."""
        [button] = self.page(path).xpath(f"//main//button[normalize-space()='{label}']")
        value = {button.get("name"): button.get("value")} if button.get("name") else {}
        action = next(button.iterancestors("form")).get("action")
        self.client.post(self.address.join(action), data=value).raise_for_status()

    def grade(self, **fields):
        self.post("/grade/start", **fields)
        while self.client.get(self.link("/grading")).status_code == 200:
            time.sleep(0.05)


@pytest.fixture
def root(tmp_path):
    return tmp_path / "open"


@pytest.fixture
def visitor(root):
    with opened(root) as address:
        visitor = Visitor(address)
        with visitor.client:
            yield visitor


def test_files_become_a_filled_gradebook_in_under_ten_clicks(page, root, tmp_path):
    samples = sorted(bundled("essays").iterdir())
    with ZipFile(tmp_path / "submissions.zip", "w") as download:
        for number, sample in enumerate(samples):
            download.write(sample, f"{sample.stem}_{48200 + number}_9_essay.txt")
    students = [f"{s.stem.title()},{48200 + n},A,,\n" for n, s in enumerate(samples)]
    head = "Student,ID,Section,Quiz (7),Essay (8)\nPoints Possible,,,10,50\n"
    (tmp_path / "gradebook.csv").write_text(head + "".join(students))
    clicks = []

    def click(name):
        clicks.append(name)
        page.locator("main a, main button").filter(has_text=name).click()

    def give(name):
        clicks.append(name)
        page.locator(".drop [type=file]").first.set_input_files(tmp_path / name)

    with opened(root) as address:
        page.set_viewport_size(PHONE)
        page.goto(address)
        give("submissions.zip")
        click("Next: Rubric")
        click("Argumentative essay")
        expect(page.locator("h1")).to_have_text("Check the rubric")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        click("Save and grade")
        page.get_by_role("link", name="Start marking").click(timeout=300_000)
        for marked in range(5):
            expect(page.locator("#progress")).to_contain_text(f"{marked} of 5 marked")
            with Store(root / "submissions") as store:
                machine = store.result(page.locator(".editor").get_attribute("data-id")).score
            page.get_by_label("Total").fill(str(round(machine * 0.8 + 20)))
            with page.expect_navigation():
                page.locator("#accept").click()
        expect(page.locator("main")).to_contain_text("How the class moves")
        click("Use my marks")
        click("Next: Hand back")
        expect(page.locator("h1")).to_have_text("Hand back")
        give("gradebook.csv")
        click("Essay (8)")
        with page.expect_download() as download:
            click("Download the gradebook")
        sent = {row[1]: float(row[-1]) for row in rows_of(download.value.path())[2:]}
    assert len(clicks) < 10
    with Store(root / "submissions") as store:
        assert store.rubric == load_rubric("argumentative")
        ready = {each.id: each.final_score / 2 for each in store.results() if not each.held}
    assert len(sent) >= 5 and sent == pytest.approx(ready, abs=0.011)


def test_the_grid_is_saved_into_her_own_file_with_its_comments(page, visitor, root):
    visitor.new({"ann.txt": b"An essay."}, f"# Mine.\n{FLOOD}# The end.\n")
    page.goto(str(visitor.link("/rubric")))
    causes = page.get_by_role("region", name="Causes")
    causes.get_by_label("What earns this level").first.fill("Says why: fully.")
    causes.get_by_label("Remove this level").nth(1).click()
    page.get_by_role("button", name="+ Row").click()
    for words in ("MLA layout", "10", "I"):  # "I score this myself"
        page.keyboard.type(words)
        page.keyboard.press("Tab")
    page.get_by_label("Late penalty").fill("most of it")
    page.get_by_label("Did you hand out").set_input_files(bundled("essays") / "marsh.txt")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#problem")).to_contain_text("late_penalty")
    page.get_by_label("Late penalty").fill("10% per day")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("h1")).to_have_text("The rubric")
    saved = root / "7b" / "rubric.yaml"
    rubric = load_rubric(saved)
    assert "# Mine.\ntitle: The flood" in saved.read_text() and "# The end." in saved.read_text()
    assert [each.score for each in rubric.dimensions[0].levels] == [4, 2, 1, 0]
    assert rubric.dimensions[0].levels[0].descriptor == "Says why: fully."
    assert [each.kind for each in rubric.dimensions] == [None, None, "teacher"]
    assert (rubric.late_penalty, rubric.late_per_day) == (10, True)
    assert [each.name for each in rubric.sources] == ["marsh.txt"]
    visitor.press("/rubric", "Undo the last save")
    assert len(load_rubric(saved).dimensions) == 2


def test_a_sheets_question_is_asked_with_buttons_and_no_file_replaces_another(visitor, root):
    sheet = f'name,first,second\nAnn Lee,"{ESSAY}","Or else. {ESSAY}"\n'
    visitor.post("/new", {"form.csv": sheet.encode()}, name="7b")
    assert "Which column holds the essays?" in visitor.text("/essays")
    assert "--" not in visitor.text("/essays")
    visitor.press("/essays", "second")
    for text in ("One student’s.", "Another’s.", "One student’s."):
        visitor.post("/essays/add", {"Essay.txt": text.encode(), "bad.pdf": b"%PDF-1.4"})
    said = visitor.text("/essays")
    assert "3 essays found" in said and "Ann Lee" in said and "1 could not be read" in said
    for name in ("form.csv", "bad.pdf", "Essay.txt", "Essay (2).txt"):
        visitor.post("/essays/remove", file=name)
    assert list(root.iterdir()) == []


def test_a_rubric_that_cannot_be_read_stands_beside_an_empty_grid(visitor, root):
    visitor.post("/new", {"ann.txt": b"An essay."}, name="7b")
    visitor.post("/rubric/choose", pasted="Be fair: a < b & c.")
    page = visitor.page("/rubric")
    assert "a < b & c" in page.find(".//aside").text_content()
    assert "could not be read" in page.text_content() and page.xpath("//input[@value='First row']")
    question = {"place": "0", "text": page.xpath("//textarea[@name='text']")[0].text}
    row = dict.fromkeys(("kind", "kind_before", "judge_from"), "") | {"id": "row_1", "weight": "1"}
    row |= {"name": "Fairness", "levels": [], "key_points": [], "questions": [question]}
    form = {"dimensions": [row], "scale": [{"key": "50", "value": "75"}], "bands": []}
    address = visitor.address.join(page.get_element_by_id("rubric").get("action"))
    visitor.client.post(address, data={"form": json.dumps(form)}).raise_for_status()
    saved = load_rubric(root / "7b" / "rubric.yaml")
    assert "Fairness" in saved.questions[0].text and saved.scale == ((0.5, 0.75),)


def test_a_file_with_several_rubrics_offers_each(visitor, root, tmp_path):
    book = Workbook()
    for tab in (book.active, book.create_sheet("Poem")):
        tab.append(["Criterion", "Good (2)", "Weak (1)"])
        for row in ("ideas", "style"):
            tab.append([f"{tab.title} {row}", f"Has clear {row}.", f"Has muddled {row}."])
    book.save(tmp_path / "both.xlsx")
    visitor.post("/new", {"ann.txt": b"An essay."}, name="7b")
    visitor.post("/rubric/choose", {"both.xlsx": (tmp_path / "both.xlsx").read_bytes()})
    visitor.press("/rubric", "Poem")
    assert load_rubric(root / "7b" / "rubric.yaml").dimensions[0].name == "Poem ideas"


def test_a_hosted_model_is_priced_first_and_its_key_is_kept_nowhere(visitor, classroom, root):
    visitor.new({"ann.txt": ESSAY.encode()})
    hosted = {"engine": "service", "provider": "openai", "name": "gpt-4o-mini"}
    said = visitor.text("/grade", **hosted)
    assert "It should cost about $0.0" in said and "They go to api.openai.com" in said
    hosted["server"] = classroom.server.url
    visitor.grade(**hosted, key=KEY)
    assert {call.key for call in classroom.server.calls} == {f"Bearer {KEY}"}
    assert KEY not in os.environ.values()
    assert not any(KEY.encode() in each.read_bytes() for each in root.rglob("*") if each.is_file())

    calls = len(classroom.server.calls)
    visitor.post("/essays/add", {"bob.txt": f"I was late. {ESSAY}".encode()})
    form = visitor.page("/rubric", as_text=1).find(".//main//form[textarea]")
    fields = {"text": form.find("textarea").text, "then": "grade"}
    reply = visitor.client.post(visitor.address.join(form.get("action")), data=fields)
    assert reply.json()["go"].startswith("/grade?") and len(classroom.server.calls) == calls
    visitor.grade()
    assert all(KEY not in call.key for call in classroom.server.calls[calls:])
    with Store(root / "7b") as store:
        assert [each.status for each in store.results()] == ["graded", "graded"]
    sent = visitor.get("/original", id="bob")
    assert (
        sent.text.startswith("I was late.") and "attachment" in sent.headers["content-disposition"]
    )


def test_a_run_of_the_command_line_is_finished_here(visitor, classroom, root):
    classroom.hand_in("s000", ESSAY)
    classroom.hand_in("s001", f"The river flooded the town, which should build a wall. {story(1)}")
    classroom.out = root / "7b"
    with ThreadPoolExecutor() as threads:  # Playwright may have this thread's event loop
        assert threads.submit(classroom.run, max_tokens=0).result().paused
    assert "2 of 2 still to grade" in visitor.text("/")
    visitor.grade()
    assert "2 essays graded, not checked" in visitor.text("/")
    assert "lies outside" in visitor.get("/original", id="s000").text


def test_an_exam_is_tried_graded_and_checked_part_by_part(visitor, classroom, tmp_path):
    write_exam(tmp_path)
    sheet = write_sheet(tmp_path / "answers.csv", ("mokafor", "Mira Okafor", CAUSES, REMEDIES))
    visitor.post("/new", {sheet.name: sheet.read_bytes()}, name="7b")
    names = ("Q1.yaml", "paper.yaml", "Q2.yaml")
    visitor.post("/rubric/choose", {name: (tmp_path / name).read_bytes() for name in names})
    assert "An exam, out of 20" in visitor.text("/rubric")
    model = {"engine": "service", "provider": "openai", "name": "x", "server": classroom.server.url}
    visitor.post("/grade/start", **model, then="try")
    while visitor.page("/trial").xpath("//*[@data-running]"):
        time.sleep(0.05)
    assert "Grade 9 of 12" in visitor.text("/trial") and "Grade 1" in visitor.text("/grade")
    visitor.grade(**model)
    for part in ("Q1", "Q2"):
        assert "not checked" in visitor.text("/handback")
        visitor.post("/class/accept", query={"part": part})
    assert "1 of 1 ready" in visitor.text("/check")
    assert "Mira Okafor" in visitor.get("/download", what="print").text


def test_a_clones_own_test_folders_are_not_taken_for_assignments(visitor, root):
    for name in ("7b", "term 1/8c", "results/essay/9a", "tests/fixtures/format-1"):
        fill(root / name, (essay("amy"), grade(3, 3))).close()
    assert sorted(visitor.page("/").xpath("//li//bdi/text()")) == ["7b", "essay/9a", "term 1/8c"]


def test_nothing_outside_the_folder_is_read_or_written(visitor, root, tmp_path):
    (tmp_path / "secret.txt").write_text("Not for the page.")
    fill(tmp_path / "other", (essay("amy"), grade(3, 3))).close()
    visitor.new({"../../../up.txt": b"An essay."}, f"{FLOOD}sources: [../../secret.txt]\n")
    assert [each.relative_to(root).parts[0] for each in tmp_path.rglob("up.txt")] == ["7b"]
    assert "lies outside" in visitor.text("/rubric")
    assert visitor.get("/check", **{"in": "../other"}).status_code == 400
    other_site = visitor.client.post(visitor.link("/new"), headers={"Origin": "http://example.com"})
    assert other_site.status_code == 403


def test_an_oversized_upload_is_refused_before_it_is_sent(visitor):
    address = visitor.link("/new")
    with socket.create_connection((address.host, address.port), timeout=30) as connection:
        connection.sendall(
            f"POST {address.raw_path.decode()} HTTP/1.1\r\nHost: {address.netloc.decode()}\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\n"
            "Content-Length: 9000000000\r\n\r\n".encode()
        )
        assert b" 413 " in connection.recv(100)


def test_whole_class_changes_reach_every_student_and_can_be_undone(visitor, root):
    noted = grade(3, 3)
    notes = (Note(CLAIM, "praise", "A clear side.", "CL", 3),)
    noted = replace(noted, verdict=replace(noted.verdict, notes=notes))
    mla = Dimension("MLA", "MLA", 10, judge_from="teacher", levels=LEVELS)
    rubric = replace(RUBRIC, dimensions=(*RUBRIC.dimensions, mla))
    with fill(root / "7b", (essay("amy"), noted), (essay("ben"), noted), rubric=rubric) as store:
        visitor.post("/class/row", query={"row": "MLA", "score": 4})
        visitor.post("/class/note", query={"note": "A clear side.", "text": "Bold <i>start."})
        assert "Bold <i>start." in visitor.page("/student", id="ben").text_content()
        visitor.post("/class/note", query={"note": "A clear side.", "text": ""})
        assert store.result("amy").margin == []
        visitor.post("/class/note", query={"note": "A clear side."})
        assert [each.text for each in store.result("amy").margin] == ["A clear side."]
        visitor.press("/check", "Undo")
        assert [each.score for each in store.results()] == [None, None]


def test_anyone_left_out_is_named_with_the_cure(visitor, root):
    flagged = essay("48190", student="Inês Duarte", flags={"off_topic": "It is about football."})
    graded = [(each, grade(4, 3)) for each in (essay("mira"), essay("anon"), flagged)]
    with fill(root / "7b", *graded) as store:
        store.save_marks({"anon": Mark(score=50)})
    assert "not a gradebook" in visitor.post("/handback/gradebook", {"a.csv": b"a,b"}, 400)["error"]
    visitor.post("/handback/gradebook", {"export.csv": CANVAS.encode()})
    visitor.post("/answer", step="handback", option="column", chosen=json.dumps("River Essay"))
    page = visitor.page("/handback")
    [held] = page.xpath("//li[contains(., 'It is about football.')]")
    assert "Inês Duarte" in held.text_content() and "id=48190" in held.find("a").get("href")
    assert "48301" in page.xpath("//li[.//bdi='anon']//option/@value")
    visitor.post("/handback/match", essay="anon", row="48301")
    assert "--match" not in visitor.text("/handback")
    assert (
        '"Lee, Sam",48301,0042119,slee,A,25.00' in visitor.get("/download", what="gradebook").text
    )


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_forget_takes_their_uploads_and_leaves_their_classmates(visitor, classroom, root, tmp_path):
    hosted = {"engine": "service", "provider": "openai", "name": "x"}
    hosted["server"] = classroom.server.url
    ann, again = f"The quokka swam. {story(1)}", f"The quokka dived. {story(1)}"
    download = {
        "okaformira_48213_9_essay.txt": f"The wombat dug. {story(2)}",
        "okaformira_48213_10_more.zip": zipped({"notes.txt": "A wombat."}),
        "__MACOSX/._okaformira_48213_9_essay.txt": "",
        "leesam_48301_9_essay.txt": story(3),
    }
    book = Workbook()
    for row in ("id", "essay"), ("zed", f"The gecko ran. {story(4)}"), ("yan", story(5)):
        book.active.append(row)
    book.save(tmp_path / "form.xlsx")
    visitor.new(
        {
            "7b/ann.txt": ann.encode(),
            "7b/bob.txt": story(6).encode(),
            "submissions.zip": zipped(download),
            "form.xlsx": (tmp_path / "form.xlsx").read_bytes(),
            "form.csv": f'id,essay\numa,"The dingo slept. {story(7)}"\nvic,"{story(8)}"\n'.encode(),
        }
    )
    visitor.grade(**hosted)
    visitor.post("/essays/add", {"ann.txt": again.encode()})
    visitor.grade(**hosted)
    visitor.post("/handback/gradebook", {"export.csv": CANVAS.replace("mokafor", "x").encode()})
    visitor.post("/essays/add", {"ann copy.txt": again.encode(), "kim.txt": story(9).encode()})
    folder = shutil.copytree(root / "7b", tmp_path / "moved")
    words = ["quokka", "wombat", "okaformira", "48213", "gecko", "dingo"]
    assert {word for _, word in found(folder, words)} == set(words)

    done = grader.forget(folder, ["ann", "48213", "zed", "uma"])

    assert found(folder, words) == set() and done.remaining == []
    kept = find_essays(sorted(folder.glob("handed-in-*/*"))).essays
    assert sorted(each.id for each in kept) == ["48301", "bob", "kim", "vic"]
    assert "yan" in [each.id for each in grader.load_results(folder)]
    assert "Duarte" in (folder / "gradebook.csv").read_text()


def test_forget_leaves_an_ungraded_classmates_file_with_the_same_words(visitor, root):
    visitor.new({"ann.txt": story(1).encode(), "bob.txt": story(2).encode()})
    visitor.grade()
    visitor.post("/essays/add", {"kim.txt": story(1).encode()})

    done = grader.forget(root / "7b", "ann")

    assert sorted(each.name for each in root.glob("7b/handed-in-*/*")) == ["bob.txt", "kim.txt"]
    assert [each.name for each in done.remaining] == ["kim.txt"]


def test_no_page_names_a_command_where_it_has_a_button(visitor, root):
    mla = Dimension("MLA", "MLA", 10, judge_from="teacher", levels=LEVELS)
    failed = Grade("failed", error="No reply (see --timeout). Run the command again.")
    graded = (essay("amy"), grade(3, 3)), (essay("ben"), None), (essay("cy"), failed)
    for visitor.assignment, rows in ("7b", ()), ("8c", (mla,)):
        rubric = replace(RUBRIC, dimensions=(*RUBRIC.dimensions, *rows))
        with fill(root / visitor.assignment, *graded, rubric=rubric, accepted=False) as store:
            pages = [visitor.page(path) for path in ("/check", "/list", "/handback")]
            pages += [visitor.page("/essay", id=key) for key in store.ids()]
            pages += [visitor.page("/essay", id="cy", blind=True)]
            said = [words for page in pages for words in page.xpath("//main//text() | //@title")]
            said.append(visitor.post("/recalibrate", expect=400)["error"])
            assert not [each for each in said if re.search(r"grader |command|--[a-z]", each)]
            assert "No reply. Grade again." in visitor.text("/essay", id="cy")
            with reviewing(store) as teacher:  # which has no button for grading
                assert (
                    "Run the same grader grade" in teacher.page("/essay", id="ben").text_content()
                )
                said = teacher.get("/essay", id="amy").text
                said += teacher.client.post(teacher.link("/recalibrate/preview")).json()["error"]
                assert not re.search("grader (review|calibrate)", said)
