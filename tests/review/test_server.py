import csv
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from grader.domain.mark import Mark
from grader.outputs.refresh import write_outputs
from grader.store import Store
from tests.support.exams import sat
from tests.support.reviewing import Teacher, reviewing, serving
from tests.support.sunday_library import essay, fill, grade


def exported(store):
    with (store.folder / "scores.csv").open(encoding="utf-8-sig") as sheet:
        return {row["id"]: row["score"] for row in csv.DictReader(sheet)}


def test_every_address_needs_the_token_the_host_and_the_origin(teacher, store):
    change = {"version": teacher.version("sure"), "action": "accept"}
    port = teacher.address.port
    for path in ["/", "/next", "/essay", "/list", "/mark", "/recalibrate", "/recalibrate/undo"]:
        method = "POST" if path.startswith(("/mark", "/recalibrate")) else "GET"
        link = teacher.link(path, id="sure")
        for address, headers in [
            (link.copy_remove_param("token"), {}),
            (link.copy_set_param("token", "guéss"), {}),
            (link, {"Host": f"school.invalid:{port}"}),
            (link, {"Origin": "http://school.invalid"}),
            (link, {"Origin": "http://127.0.0.1"}),
            (link, {"Origin": "null"}),
        ]:
            reply = teacher.client.request(method, address, headers=headers, json=change)
            assert reply.status_code == 403, (path, headers)
    assert store.mark_history("sure") == []


def test_recalibrating_fits_on_the_teachers_own_marks_only(tmp_path):
    scores = [(1 + n % 4, 1 + n // 4 % 4) for n in range(24)]
    graded = [(essay(f"s{n}", n), grade(*each)) for n, each in enumerate(scores)]
    with fill(tmp_path, *graded) as store, reviewing(store) as teacher:
        recalibrate = teacher.link("/recalibrate")
        assert teacher.client.post(recalibrate).status_code == 400
        store.save_marks({f"s{n}": Mark(score=10 * sum(scores[n])) for n in range(20)})
        teacher.mark("s20", action="accept")
        with store.exclusive():
            assert "Another grader process" in teacher.client.post(recalibrate).json()["error"]
        blind_preview = teacher.client.post(teacher.link("/recalibrate/preview", blind=True)).text
        assert "3 unmarked essays would move" in blind_preview and "s23" not in blind_preview
        assert "Fitted to 20 of your marks" in teacher.client.post(recalibrate).json()["html"]
        result = store.result("s23")
        assert result.basis == "calibrated"
    assert float(exported(store)["s23"]) == result.score < result.model_score


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_prints_its_address_and_leaves_the_files_up_to_date(store, stop):
    command = [sys.executable, "-m", "grader", "review", store.folder, "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as review:
        try:
            teacher = Teacher(review.stdout.readline().decode().strip())
            assert teacher.address.host == "127.0.0.1"
            teacher.mark("sure", total="93.25")
        finally:
            review.send_signal(stop)
        assert b"Traceback" not in review.communicate(timeout=60)[1]
    assert exported(store)["sure"] == "93.25"
    assert "93.25" in (store.folder / "report.html").read_text(encoding="utf-8")


def test_files_left_behind_by_a_kill_are_brought_up_to_date_by_the_next_run(page, store):
    write_outputs(store)
    command = [sys.executable, "-m", "grader", "review", store.folder, "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as review:
        try:
            page.goto(review.stdout.readline())
            page.get_by_label("Total").fill("93.25")
            page.keyboard.press("Enter")
            expect(page.locator("#saved")).to_have_text("✓ Saved")
        finally:
            review.kill()
    with serving(store) as address:
        page.goto(address)
    assert exported(store)["flagged"] == "93.25"


@pytest.mark.parametrize("words", [["show"], ["export", "--to", "feedback", "--output", "a.html"]])
def test_a_command_that_reads_the_results_after_a_kill_agrees_with_the_files(grader, store, words):
    write_outputs(store)
    store.save_marks({"sure": Mark(score=93.25)})
    grader(*words, store.folder)
    assert exported(store)["sure"] == "93.25"
    assert "93.25" in (store.folder / "report.html").read_text(encoding="utf-8")


def test_so_does_an_exam_of_which_only_a_part_was_marked(grader, tmp_path):
    with ThreadPoolExecutor() as threads:  # Playwright may have this thread's event loop
        folder = threads.submit(sat, tmp_path).result()
    with Store(folder) as exam:
        exam.parts["Q1"].save_marks({"slee": Mark(score=7.25)})
        grader("show", folder)
        assert exported(exam)["slee"] == "10.25"


def test_a_missing_folder_or_a_busy_port_is_explained(grader, store):
    assert "no results" in grader("review", "nowhere", "--no-browser", expect=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in grader("review", store.folder, "--port", port, expect=2).stderr
