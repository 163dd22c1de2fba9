"""Margin notes, next steps and the comment bank, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from grader.domain.essay import Essay
from grader.domain.feedback import Note
from grader.domain.mark import Mark
from tests.support.reviewing import arrive, reviewing, serving
from tests.support.sunday_library import CLAIM, COST, RUBRIC, essay, fill, grade

# Before the words to select: a character that browsers count twice, and two that they drop.
TEXT = f"📚 \x07{CLAIM}\r\nWe need it.\n\nA library is quiet, and a library is free. {COST}"
NOTES = (
    Note(CLAIM, "praise", "A clear side.", "CL", 3),
    Note(COST, "advice", "How much?", "EV", 3),
)


@pytest.fixture
def store(tmp_path):
    noted = replace(grade(3, 3), verdict=replace(grade(3, 3).verdict, notes=NOTES))
    with fill(tmp_path, (Essay("amy", TEXT), noted), (essay("ben"), grade(3, 3))) as store:
        yield store


def margin(store):
    return [(each.quote, each.kind, each.text, each.by) for each in store.result("amy").margin]


def select(page, before, words):
    page.locator(".text > p", has_text=before).evaluate(
        """({ firstChild: node }, [before, words]) => {
          const start = node.data.indexOf(before) + before.length;
          getSelection().setBaseAndExtent(node, start, node, start + words.length);
        }""",
        [before, words],
    )


def test_notes_are_edited_deleted_and_added(page, store):
    with serving(store) as address:
        page.goto(address)
        page.locator(".note.praise textarea").fill("Bold, and early.")
        page.locator(".note.advice").get_by_label("Delete this note").click()
        select(page, "and a l", "ibra")
        page.get_by_role("button", name="Correction").click()
        page.keyboard.type("Say “it”.")
        page.get_by_label("Next steps").fill("Find a figure.\n\nRead it aloud.")
        page.get_by_label("Next steps").blur()
        expect(page.locator("#history")).to_contain_text("Read it aloud.")
        expect(page.locator("#saved")).to_have_text("✓ Saved")
        own = [
            (CLAIM, "praise", "Bold, and early.", "teacher"),
            ("library", "correction", "Say “it”.", "teacher"),
        ]
        assert margin(store) == own
        result = store.result("amy")
        assert result.margin[1].start == TEXT.index("library is free")
        assert result.next_steps == ["Find a figure.", "Read it aloud."] and not result.reviewed
        page.reload()
        page.get_by_role("button", name="Bring back").click()
        expect(page.locator(".note.advice textarea")).to_have_value("How much?")
        assert margin(store) == [*own, (COST, "advice", "How much?", "machine")]


def test_a_double_click_deletes_one_note_and_any_can_be_brought_back(page, store):
    with serving(store) as address:
        page.goto(address)
        page.locator(".note.praise textarea").fill("Mine.")
        for kind, left in (("praise", "advice"), ("advice", "praise")):
            note = page.locator(f".note.{kind}")
            note.get_by_label("Delete this note").dblclick()
            expect(page.locator("#saved")).to_have_text("✓ Saved")
            assert [each[1] for each in margin(store)] == [left]
            with page.expect_response("**/mark?*"):
                note.get_by_role("button", name="Undo").click()
    assert [each[2:] for each in margin(store)] == [("Mine.", "teacher"), ("How much?", "machine")]


def test_next_steps_are_not_doubled_by_spaces_and_blank_lines(store):
    with reviewing(store) as teacher:
        teacher.mark("amy", steps="One. \n\nTwo", base="")
        assert not teacher.mark("amy", steps="One. \n\nTwo more.", base="One. \n\nTwo")["notice"]
        assert not teacher.mark("amy", steps="First.", base="One. \n\nTwo more.")["notice"]
    assert store.result("amy").next_steps == ["First."]


def test_a_blind_note_stands_alone_on_its_words_and_deletes_nothing_unseen(store):
    with reviewing(store) as teacher:
        name = teacher.page("/essay", id="amy").xpath("//*[@data-note]")[0].get("data-note")
        teacher.mark("amy", blind=True, notes={name: "Mine."})
        assert [each[2] for each in margin(store)] == ["Mine.", "How much?"]
        teacher.mark("amy", blind=True, notes={name: ""})
        assert [each[2] for each in margin(store)] == ["A clear side.", "How much?"]


def test_an_earlier_comment_is_reused_in_two_keys(page, store):
    earlier = Mark("edited", comments={"EV": "Name your source.", "CL": "Take a side <b>sooner."})
    store.save_marks({"ben": earlier})
    with serving(store) as address:
        page.goto(address)
        arrive(page, "amy")
        page.keyboard.type("r\n")
        expect(page.get_by_label("Claim comment")).to_have_value(earlier.comments["CL"])
        page.keyboard.press("Escape")
        page.keyboard.type("jc your sour")  # after the machine's sentence, to narrow the list
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Evidence comment")).to_have_value("Name your source.")
        page.keyboard.press("Escape")
        select(page, "A library is ", "quiet")
        page.keyboard.type("mWho says? sour")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator("#history")).to_contain_text("Who says? Name your source.")
    assert store.result("amy").dimensions["CL"].reason == earlier.comments["CL"]
    assert ("quiet", "advice", "Who says? Name your source.", "teacher") in margin(store)


def test_a_blind_page_holds_no_machine_note_and_takes_only_notes_on_the_essay(store):
    store.save_marks({"ben": Mark("edited", summary="The machine's words, nearly.")})
    with reviewing(store) as teacher:
        page = teacher.get("/essay", id="amy", blind=True).text
        assert "How much?" not in page and "words, nearly" not in page
        for name in ("5-5-advice", "0-9999-advice", "0-3-insult"):
            teacher.mark("amy", blind=True, expect=400, notes={name: "Hm."})
        teacher.mark("amy", blind=True, notes={"1-4-praise": "Good."}, total="70")
    assert store.result("amy").mark.kind == "independent"


def test_whole_levels_takes_only_levels_and_shows_their_names(tmp_path):
    def named(each):
        return replace(each, levels=tuple(replace(e, name=f"Band {e.score}") for e in each.levels))

    rubric = replace(RUBRIC, whole_levels=True, dimensions=tuple(map(named, RUBRIC.dimensions)))
    graded = essay("amy"), grade(2.06, 3.4)
    with fill(tmp_path, graded, rubric=rubric) as store, reviewing(store) as teacher:
        form = teacher.page("/essay", id="amy").get_element_by_id("rubric")
        assert "Band 2" in form.get_element_by_id("origin-0").text_content()
        assert "2.06" not in form.text_content()
        assert "1, 2, 3 or 4" in teacher.mark("amy", expect=400, scores={"CL": "2.5"})["error"]
        teacher.mark("amy", scores={"CL": "4"})
        assert store.result("amy").mark.dimensions == {"CL": 4, "EV": 3}
