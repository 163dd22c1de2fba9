import re
from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect

from grader.domain.essay import Essay
from grader.domain.grade import Grade
from grader.domain.mark import Mark
from grader.outputs.report import write_report
from tests.support.reviewing import PHONE, arrive, serving
from tests.support.sunday_library import COST, RUBRIC, essay, fill, grade


@pytest.fixture
def store(tmp_path):
    with fill(
        tmp_path,
        (essay("amy", 40, flags={"off_topic": "It is about football."}), grade(3, 3)),
        (essay("ben"), Grade("failed", error="The server timed out.")),
        (essay("cal"), grade(4, 2)),
    ) as store:
        yield store


def test_a_class_is_marked_by_keyboard_alone(page, store):
    with serving(store) as address:
        page.goto(address)
        arrive(page, "amy")
        page.keyboard.type("a")
        arrive(page, "ben")
        page.keyboard.type("a")
        expect(page.locator("#problem")).to_contain_text("Give every dimension a score")
        page.keyboard.type("42cAdd a figure.")
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        arrive(page, "cal")
        page.keyboard.type("4.0\n2.5\na")
        expect(page.locator("main")).to_contain_text("Every essay is marked")
    marks = [(result.mark.kind, result.score) for result in store.results()]
    assert marks == [("accepted", 75), ("independent", 75), ("edited", 81.25)]
    assert store.result("ben").mark.comments == {"EV": "Add a figure."}


def test_choosing_a_dimension_scrolls_to_its_evidence_on_a_laptop_and_a_phone(page, store):
    with serving(store) as address:
        page.goto(address)
        essay_box, rubric_box = (page.locator(s).bounding_box() for s in ("#essay", "#rubric"))
        assert essay_box["x"] + essay_box["width"] <= rubric_box["x"]
        for size in (page.viewport_size, PHONE):
            page.set_viewport_size(size)
            page.reload()
            page.locator("#essay").evaluate("essay => essay.scrollTo(0, 0)")
            expect(page.get_by_text(COST)).not_to_be_in_viewport()
            page.get_by_role("button", name="EV Evidence").click()
            expect(page.get_by_text(COST)).to_be_in_viewport()
            expect(page.locator("#accept")).to_be_in_viewport(ratio=1)
            assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_going_blind_moves_to_an_unseen_essay_and_gives_independent_marks(page, store):
    with serving(store) as address:
        page.goto(address)
        page.get_by_role("switch").click()
        arrive(page, "cal")
        expect(page.get_by_label("Claim score")).to_have_value("")
        page.get_by_role("button", name="2 Partial.").click()
        expect(page.locator("#standing")).to_contain_text("unfinished")
        expect(page.get_by_label("Total")).to_have_value("")
        page.keyboard.type("j1")
        expect(page.locator("#standing")).to_contain_text("independent")
        expect(page.get_by_label("Total")).to_have_value("37.5")
        assert store.result("cal").mark.dimensions == {"CL": 2, "EV": 1}


def test_typing_is_saved_as_it_goes_and_a_refusal_is_never_silent(page, store):
    with serving(store) as address:
        page.goto(address)
        page.get_by_label("Overall comment").fill("Come and see me. ")
        expect(page.locator("#saved")).to_have_text("✓ Saved")
        assert store.result("amy").summary == "Come and see me."
        expect(page.get_by_label("Overall comment")).to_have_value("Come and see me. ")
        page.get_by_label("Claim score").fill("9")
        page.locator("#accept").click()
        expect(page.locator("#problem")).to_have_text(
            "Not saved. Claim takes a number from 1 to 4."
        )
        assert store.result("amy").basis == "model"
        page.get_by_label("Claim score").fill("1")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Total")).to_have_value("50")
        page.get_by_text("History").click()
        page.get_by_role("button", name="Remove my scores").click()
        expect(page.get_by_label("Claim score")).to_have_value("3")
    page.get_by_label("Claim comment").fill("Too late.")
    expect(page.locator("#problem")).to_contain_text("Not saved. The grader is not running")


def test_long_scales_are_typed_and_markup_stays_text(page, tmp_path):
    markup = "</textarea><img src=x onerror=\"throw 'ran'\">"
    wide = tuple(replace(each, levels=()) for each in RUBRIC.dimensions)
    graded = Essay(markup, markup), grade(60, 60)
    store = fill(tmp_path, graded, rubric=replace(RUBRIC, dimensions=wide))
    with store, serving(store) as address:
        page.goto(address)
        arrive(page, markup)
        page.keyboard.type(f"85\n70\nc{markup}")
        page.keyboard.press("Escape")
        expect(page.locator("#history")).to_contain_text(markup)
        expect(page.get_by_label("Total")).to_have_value("77.5")
        page.reload()
        expect(page.get_by_label("Evidence comment")).to_have_value(re.compile(re.escape(markup)))
        assert page.locator("img").count() == 0


def test_recalibrating_is_previewed_and_can_be_undone(page, tmp_path):
    graded = [(essay(f"s{n}", n), grade(1 + n % 4, 1 + n // 6)) for n in range(22)]
    with fill(tmp_path, *graded) as store, serving(store) as address:
        marked = list(store.results())[:20]
        store.save_marks({result.id: Mark(score=result.score - 10) for result in marked})
        page.goto(f"{address}&id=s0".replace("/?", "/essay?"))
        page.get_by_label("Total").fill("30")
        page.keyboard.press("Enter")
        expect(page.locator("#saved")).to_have_text("✓ Saved")
        before = [(each.score, each.scores) for each in store.results()]
        page.goto(address)
        page.get_by_role("button", name="Recalibrate").click()
        expect(page.locator("#outcome")).to_contain_text("2 unmarked essays would move")
        assert store.calibration() is None
        promised = page.get_by_role("row", name="s21").locator("td").last.inner_text()
        page.get_by_role("button", name="Apply").click()
        expect(page.locator("#outcome")).to_contain_text("Recalibrated")
        assert store.result("s21").score == float(promised) != before[21][0]
        assert (store.result("s0").score, store.result("s0").scores) == before[0]
        page.keyboard.press("Escape")
        expect(page.locator("#standing")).to_contain_text("calibrated")
        expect(page.locator("#essay")).to_be_focused()
        page.get_by_role("button", name="Recalibrate").click()
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#outcome")).to_contain_text("undone")
        assert [(each.score, each.scores) for each in store.results()] == before
        assert store.calibration() is None


def test_the_report_needs_no_network_fits_a_phone_and_prints_an_essay_a_page(page, store):
    address, requested = write_report(store).as_uri(), []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size(PHONE)
    page.goto(address)
    assert requested == [address]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    sheets = [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(page.pdf())]
    assert {"amy", "ben", "cal"} <= {sheet.split()[0] for sheet in sheets}
    assert "The machine weighed the support." in sheets[-1]


def test_a_late_penalty_is_waived_without_accepting_the_essay(page, tmp_path):
    late = essay("amy", late=True), grade(4, 3)
    with fill(tmp_path, late, rubric=replace(RUBRIC, late_penalty=10)) as store:
        with serving(store) as address:
            page.goto(address)
            expect(page.locator("#workings")).to_contain_text("late −10 = 80")
            page.click("#penalty")
            expect(page.locator("#workings")).to_contain_text("penalty waived")
        result = store.result("amy")
    assert (result.score, result.final_score, result.mark) == (87.5, 90, None)
    assert ",87.5,100,90,0,90," in (tmp_path / "scores.csv").read_text("utf-8")
