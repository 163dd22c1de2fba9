"""Slips of the hand, second tabs and a killed server, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from grader.domain.grade import Grade
from grader.domain.rubric import Dimension, Level
from tests.support.reviewing import PHONE, arrive, serving
from tests.support.sunday_library import RUBRIC, essay, fill, grade

FLAGGED = {"off_topic": "It is about football."}


@pytest.fixture
def store(tmp_path):
    with fill(
        tmp_path,
        (essay("amy", flags=FLAGGED), grade(3, 3)),
        (essay("bel", student="Bella Marsh", flags=FLAGGED), grade(3, 3)),
        (essay("mar", student="María Díaz"), grade(3, 3)),
    ) as store:
        yield store


def write(page, label, words):
    page.get_by_label(label).fill(words)
    page.get_by_label(label).blur()


def test_a_typed_name_is_never_run_as_shortcuts(page, store):
    with serving(store) as address:
        page.goto(f"{address}&blind=1")
        page.keyboard.type("lBella\n")
        arrive(page, "Bella Marsh bel")
        expect(page.get_by_role("switch")).to_be_checked()
        page.locator("#list").click()
        expect(page.get_by_role("searchbox")).to_be_focused()
        page.get_by_role("switch").click()
        expect(page.get_by_role("switch")).not_to_be_checked()
        expect(page.get_by_role("searchbox")).to_be_focused()
        page.keyboard.type("Maria\n")
        arrive(page, "María Díaz mar")
        page.clock.set_fixed_time(2_000_000_000)  # a busy machine must not put pauses in the typing
        page.keyboard.type("what a 1")
        expect(page.locator("#notice")).to_contain_text("ignored")
    assert store.marked_ids() == []


def test_a_double_click_accepts_one_essay_and_an_emptied_box_none(page, store):
    with serving(store) as address:
        page.clock.set_fixed_time(1_000)
        page.goto(address)
        page.locator("#accept").click()
        arrive(page, "Bella Marsh bel")
        page.clock.set_fixed_time(1_000.45)
        page.locator("#accept").click()
        expect(page.locator("#notice")).to_contain_text("Not accepted")
        write(page, "Claim score", "")
        expect(page.get_by_label("Claim score")).to_have_value("3")
        assert store.marked_ids() == ["amy"]
        page.clock.set_fixed_time(1_020)
        page.locator("#accept").click()
        arrive(page, "María Díaz mar")


def test_nothing_moves_under_the_pointer_and_a_half_typed_number_is_no_score(page, store):
    with serving(store) as address:
        page.clock.install()
        page.goto(address)
        heading = page.locator(".choose", has_text="Evidence")
        place = heading.bounding_box()
        heading.dblclick()
        assert heading.bounding_box() == place
        expect(page.locator(".dimension.open")).to_have_count(2)
        page.get_by_label("Total").click()
        for digit in "150":
            page.keyboard.type(digit)
            page.clock.run_for(2000)
        page.keyboard.press("Enter")
        expect(page.locator("#problem")).to_contain_text("from 0 to 100")
        assert heading.bounding_box() == place

        page.set_viewport_size(PHONE)
        page.get_by_label("Evidence comment").click()
        page.set_viewport_size({**PHONE, "height": 420})  # the keyboard comes up
        expect(page.get_by_label("Evidence comment")).to_be_in_viewport(ratio=0.9)
    assert store.marked_ids() == []


def test_each_key_scores_its_own_dimension_which_stays_in_view_on_a_phone(page, tmp_path):
    levels = tuple(Level(n, "A long descriptor of this level. " * 6) for n in (5, 3, 1))
    dimensions = tuple(Dimension(key, key, 1, levels=levels) for key in ("One", "Two", "Three"))
    rubric = replace(RUBRIC, dimensions=dimensions, questions=())
    failed = essay("amy"), Grade("failed", error="The server timed out.")
    with fill(tmp_path, failed, rubric=rubric) as store, serving(store) as address:
        page.goto(address)
        page.keyboard.type("435")
        expect(page.get_by_label("Total")).to_have_value("80")
        page.keyboard.type("kk912")
        expect(page.locator("#problem")).to_contain_text("One takes a number from 1 to 5")
        expect(page.get_by_label("Total")).to_have_value("46.67")
        assert store.result("amy").scores == {"One": 4, "Two": 1, "Three": 2}
        page.keyboard.press("Escape")
        page.set_viewport_size(PHONE)
        for name in ("Two", "One", "Three"):
            page.locator(".choose", has_text=name).click()
            expect(page.get_by_label(f"{name} score")).to_be_in_viewport(ratio=1)


def test_two_tabs_lose_no_words_and_accept_no_unseen_score(page, store):
    with serving(store) as address:
        other = page.context.new_page()
        for tab in (page, other):
            tab.goto(address)
        write(page, "Claim comment", "Say it sooner.")
        expect(page.locator("#saved")).to_have_text("✓ Saved")
        write(other, "Claim comment", "Bold claim.")
        expect(other.get_by_label("Claim comment")).to_have_value("Say it sooner.\nBold claim.")
        expect(other.locator("#notice")).to_contain_text("words of both are kept")

        write(other, "Evidence score", "1")
        expect(other.get_by_label("Total")).to_have_value("50")
        page.locator("#accept").click()
        expect(page.locator("#notice")).to_contain_text("Another tab has changed")
        expect(page.get_by_label("Evidence score")).to_have_value("1")
        arrive(page, "amy")

        store.save_calibration(None, {"amy": {"CL": 2, "EV": 2}})
        write(page, "Overall comment", "See me.")
        expect(page.locator("#notice")).to_contain_text("Saved. This essay's text, scores")
    mark = store.result("amy").mark
    assert (mark.comments, mark.summary) == ({"CL": "Say it sooner.\nBold claim."}, "See me.")


def test_words_that_could_not_be_saved_come_back(page, store):
    page.on("dialog", lambda leaving: leaving.accept())
    with serving(store) as address:
        page.goto(address)
    write(page, "Overall comment", "Typed after the kill.")
    expect(page.locator("#problem")).to_contain_text("not running")
    with serving(store) as address:
        page.goto(address)
        expect(page.get_by_label("Overall comment")).to_have_value("Typed after the kill.")
        assert store.result("amy").summary == "Typed after the kill."

        store.add_essays([essay("amy", paragraphs=5)])
        write(page, "Claim comment", "About the first draft.")
        expect(page.locator("#problem")).to_contain_text("Reload")
        page.reload()
        expect(page.locator(".unsent")).to_contain_text("About the first draft.")
        assert store.result("amy").current_mark is None


def test_history_gathers_keystrokes_and_restores_scores_but_not_old_comments(page, store):
    typing = [("Claim score", "2"), ("Claim score", "2.5")]
    typing += [("Evidence score", "1"), ("Evidence score", "4")]
    typing += [("Overall comment", words) for words in ("Come an", "Come adn see", "Come and see.")]
    with serving(store) as address:
        page.goto(address)
        for label, typed in typing:
            write(page, label, typed)
            expect(page.locator("#saved")).to_have_text("✓ Saved")
        page.get_by_text("History").click()
        expect(page.locator("#history li")).to_contain_text(
            [
                "Overall comment: Come and see.",
                "edited 81.25 / 100 Claim 2.5, Evidence 4",
                "edited 43.75 / 100 Restore Claim 2.5, Evidence 1",
                "edited 68.75 / 100 Restore Claim 2.5, Evidence 3",
                "edited 62.5 / 100 Restore Claim 2, Evidence 3",
            ]
        )
        expect(page.locator("#history li")).to_have_count(5)
        page.get_by_role("button", name="Restore").first.click()
        expect(page.get_by_label("Total")).to_have_value("43.75")
        expect(page.get_by_label("Overall comment")).to_have_value("Come and see.")
        write(page, "Overall comment", "Gone by a slip.")
        page.get_by_role("button", name="Go back to these words").click()
        expect(page.get_by_label("Overall comment")).to_have_value("Come and see.")
    assert (store.result("amy").score, store.result("amy").summary) == (43.75, "Come and see.")
