import re
from dataclasses import replace

import pytest

from grader.domain.essay import Essay
from grader.domain.grade import Grade, Verdict
from grader.domain.mark import Mark
from grader.outputs.exporting import export
from tests.support.reviewing import reviewing
from tests.support.sunday_library import RUBRIC, essay, fill, grade

WHOLE = {"CL": "4", "EV": "1"}


def standing(store, essay_id):
    result = store.result(essay_id)
    return result.mark.kind, result.basis, result.score


def test_an_accepted_grade_stays_put_when_the_others_are_recalibrated(teacher, store):
    teacher.mark("sure", action="accept")
    store.save_calibration(None, {"sure": {"CL": 1, "EV": 1}})
    assert standing(store, "sure") == ("accepted", "teacher", 75)


@pytest.mark.parametrize("blind", [False, True])
def test_the_dimensions_under_a_typed_total_keep_their_levels(teacher, store, blind):
    teacher.mark("uneven", blind=blind, total="50")
    assert store.result("uneven").scores == {"CL": 4, "EV": 2}
    store.save_calibration(None, {"uneven": {"CL": 1, "EV": 4}})
    result = store.result("uneven")
    assert (result.scores, result.mark.dimensions) == ({"CL": 4, "EV": 2}, {})
    assert (
        teacher.page("/essay", id="uneven", blind=True).xpath("//*[@class='score'][@value!='']")
        == []
    )


def test_a_change_is_edited_and_changing_back_is_accepted(teacher, store):
    teacher.mark("sure", scores={"CL": "3,5"})
    assert standing(store, "sure") == ("edited", "teacher", 81.25)
    teacher.mark("sure", action="accept")
    assert standing(store, "sure") == ("edited", "teacher", 81.25)
    teacher.mark("sure", scores={"CL": "3"})
    assert [mark.kind for mark in store.mark_history("sure")] == ["edited", "accepted"]
    assert store.result("sure").model_score == 75


def test_a_comment_alone_changes_no_score_and_releases_no_flag(teacher, store):
    teacher.mark("flagged", comments={"CL": "See me."}, summary="")
    result = store.result("flagged")
    assert (result.basis, result.score) == ("model", 50)
    assert (result.dimensions["CL"].reason, result.summary) == ("See me.", "")


def test_a_flag_raised_after_a_mark_needs_a_second_look(teacher, store, tmp_path):
    def held_back():
        receipt = export(store.folder, "feedback", tmp_path / "feedback.html", force=True)
        return "sure" not in receipt.written

    store.save_marks({"sure": Mark(score=91)})
    store.save_class_flags({"sure": {"near_duplicate": "It is like a late essay."}})
    teacher.mark("sure", comments={"CL": "See me."})
    assert held_back()
    assert "sure" in teacher.order()[:2]
    assert "flagged since you marked it" in teacher.get("/essay", id="sure").text
    teacher.mark("sure", action="accept")
    assert not held_back()
    assert standing(store, "sure") == ("independent", "teacher", 91)


def test_a_blind_mark_is_independent_only_once_it_is_whole(teacher, store):
    teacher.mark("sure", blind=True, scores={"CL": "4"})
    assert store.result("sure").mark.kind == "edited"
    assert "Unfinished mark" in teacher.get("/list").text
    assert "every dimension" in teacher.mark("sure", True, 400, action="accept")["error"]
    teacher.mark("sure", blind=True, scores={"EV": "1"})
    assert standing(store, "sure") == ("independent", "teacher", 62.5)
    teacher.mark("uneven", blind=True, total="58")
    assert "58 independent · rounded 60 · band Pass" in teacher.page("/list").text_content()
    assert standing(store, "uneven") == ("independent", "teacher", 58)


def test_an_independent_mark_survives_a_second_look_but_not_a_second_thought(teacher, store):
    teacher.mark("sure", blind=True, scores=WHOLE)
    teacher.mark("sure", comments={"EV": "Thin."}, action="accept")
    assert standing(store, "sure") == ("independent", "teacher", 62.5)
    teacher.mark("sure", scores={"EV": "2"})
    assert standing(store, "sure") == ("edited", "teacher", 75)
    teacher.mark("sure", restore=0)
    assert standing(store, "sure") == ("independent", "teacher", 62.5)
    assert len(store.mark_history("sure")) == 4


def test_scores_once_seen_cannot_be_unseen(store):
    with reviewing(store) as teacher:
        teacher.page("/essay", id="sure")
        teacher.mark("sure", blind=True, scores=WHOLE)
        teacher.mark("sure", blind=True, scores={"EV": "2"})
        assert standing(store, "sure") == ("edited", "teacher", 75)
        teacher.mark("uneven", action="accept")
        teacher.mark("uneven", action="clear")
        assert store.result("uneven").basis == "model"
    with reviewing(store) as next_day:
        next_day.mark("uneven", blind=True, scores=WHOLE)
        assert store.result("uneven").mark.kind == "edited"


def test_blind_pages_are_the_same_whatever_the_machine_thought(tmp_path):
    def everything_sent(name, *grades):
        graded = zip(map(essay, "abcd"), grades, strict=True)
        with fill(tmp_path / name, *graded) as store, reviewing(store) as teacher:
            store.save_calibration(None, {"b": store.result("a").model_scores})
            teacher.mark("c", action="accept")
            teacher.mark("c", blind=True, expect=400, scores=WHOLE)
            sent = [teacher.mark("a", blind=True, scores={"CL": "2"})["html"].split("<details")[0]]
            teacher.mark("a", blind=True, action="clear")
            for path, key in [("/", ""), ("/list", ""), *(("/essay", key) for key in "abcd")]:
                reply = teacher.get(path, id=key, blind=True)
                nonce = reply.headers["content-security-policy"].split("nonce-")[1].split("'")[0]
                page = reply.text.replace(nonce, "").replace(teacher.address.params["token"], "")
                sent.append(re.sub(r"\d\d \w+ \d\d:\d\d", "", page.replace(name, "")))
            return sent

    doubted = {"flags": {"unverified": "The Reviewer would give 1."}}
    trusted = {"flags": {"unverified": "The Reviewer would give 4."}}
    low = grade(1, 4, costed=False), grade(1, 1, **doubted), grade(2, 1), Grade("failed", error="9")
    high = grade(4, 4), grade(2, 4, **trusted), grade(3, 4), Grade("failed", error="CL was 7")
    assert everything_sent("class-one", *low) == everything_sent("class-two", *high)


@pytest.mark.parametrize("essay_id", ["failed", "pending"])
def test_an_essay_with_no_grade_is_marked_by_hand(teacher, store, essay_id):
    teacher.mark(essay_id, expect=400, action="accept")
    teacher.mark(essay_id, scores={"CL": "4"})
    assert store.result(essay_id).score is None
    teacher.mark(essay_id, scores={"EV": "1"})
    assert standing(store, essay_id) == ("independent", "teacher", 62.5)


def test_odd_ids_unreadable_files_and_totals_without_dimensions(tmp_path):
    odd = "year 9/O'Neil & co#2?é"
    scan = Essay(odd, "", problem="It is a scan. Ask for the text.")
    plain = essay("plain"), Grade("graded", Verdict("Fair.", {}, stated_total=64))
    with fill(tmp_path, (scan, None), plain) as store, reviewing(store) as teacher:
        assert "It is a scan." in teacher.get("/").text
        teacher.mark(odd, total="0")
        teacher.mark("plain", action="accept")
        assert standing(store, odd) == ("independent", "teacher", 0)
        assert standing(store, "plain") == ("accepted", "teacher", 64)
        assert "Every essay is marked" in teacher.get("/").text


def test_emptying_a_box_never_accepts_the_machines_scores(teacher, store):
    teacher.mark("flagged", scores={"CL": ""})
    teacher.mark("flagged", total="")
    assert store.mark_history("flagged") == []
    teacher.mark("flagged", scores={"CL": "4"})
    teacher.mark("flagged", scores={"CL": ""})
    assert not store.result("flagged").reviewed


def test_a_bad_change_is_explained_and_saves_nothing(teacher, store):
    for typed in ["5", "0", "-1", "nan", "1e0", "three", "3/4"]:
        reply = teacher.mark("sure", expect=400, scores={"CL": typed})
        assert reply["error"] == "Claim takes a number from 1 to 4."
    for change in [{"total": "101"}, {"scores": {"XX": "2"}}, {"scores": []}, {"restore": 0}]:
        teacher.mark("sure", expect=400, **change)
    assert store.mark_history("sure") == []
    assert "There is no essay" in teacher.get("/essay", id="nobody").text


@pytest.mark.parametrize("meanwhile", ["resubmitted", "recalibrated", "flagged", "new rubric"])
def test_nothing_that_changed_behind_the_page_is_accepted(teacher, store, meanwhile):
    version = teacher.version("sure")
    if meanwhile == "resubmitted":
        store.add_essays([essay("sure", paragraphs=5)])
    elif meanwhile == "recalibrated":
        store.save_calibration(None, {"sure": {"CL": 1, "EV": 1}})
    elif meanwhile == "flagged":
        store.save_class_flags({"sure": {"near_duplicate": "It is like a late essay."}})
    else:
        store.use_setup(replace(store.setup, rubric=replace(RUBRIC, out_of=20)))
    assert "Reload" in teacher.mark("sure", expect=400, version=version, total="15")["error"]
    assert store.mark_history("sure") == []


def test_a_resubmitted_essay_returns_to_the_queue_with_its_mark_stale(teacher, store):
    store.save_marks({"sure": Mark(score=91)})
    assert teacher.order()[-1] == "sure"
    second_draft = essay("sure", paragraphs=5)
    store.add_essays([second_draft])
    store.save_grade(second_draft, grade(4, 4))
    assert "sure" in teacher.order()[:2]
    page = teacher.page("/essay", id="sure")
    assert "Stale mark" in page.text_content()
    assert page.get_element_by_id("total").value == "100"
