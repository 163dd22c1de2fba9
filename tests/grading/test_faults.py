"""Real sockets that fail, real processes that are killed, and budgets that run out."""

import asyncio
import itertools
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest
from ag2.network import HubClient

from grader import GraderError, load_results
from tests.support.classroom import ESSAY
from tests.support.scripted import Reply


def statuses(classroom):
    return [result.status for result in load_results(classroom.out)]


@contextmanager
def running_until(classroom, calls, *more):
    """The real command, held at the moment when this many calls have been answered."""
    reached, counter = threading.Event(), itertools.count()

    def script(call):
        if next(counter) < calls:
            return None
        reached.set()
        return Reply(delay=60, drop=True)

    classroom.server.script = script
    command = [sys.executable, "-m", "grader", *map(str, classroom.command(*more))]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert reached.wait(120)
            yield process
        finally:
            process.kill()
    classroom.server.script = lambda _: None


def test_with_one_call_in_five_failing_every_essay_is_graded(classroom):
    faults = itertools.cycle(
        [
            Reply(status=429, headers={"Retry-After": "1"}),
            Reply(status=500),
            Reply(drop=True),
            Reply(status=503),
            Reply(delay=30),
        ]
    )
    counter, failed = itertools.count(1), []

    def script(call):
        if next(counter) % 5:
            return None
        failed.append((call, fault := next(faults)))
        return fault

    classroom.server.script = script
    classroom.fill(12)
    run = classroom.run(timeout=2)
    assert statuses(classroom) == ["graded"] * 12
    assert run.retries >= 5
    limited = next(call for call, fault in failed if fault.status == 429)
    _, again, *_ = (call for call in classroom.server.calls if call.body == limited.body)
    assert again.started - limited.ended >= 1


def test_a_hanging_or_refused_call_fails_its_own_essay_alone(classroom):
    def script(call):
        if "account 0" in call.system:
            return Reply(delay=60)
        return Reply("Flagged by a filter.", status=400) if "account 1" in call.system else None

    classroom.server.script = script
    classroom.fill(3)
    hung, refused, fine = classroom.run(timeout=0.5).results()
    assert [each.score for each in (hung, refused, fine)] == [None, None, 75]
    assert "timed out" in hung.error and "Flagged by a filter" in refused.error


@pytest.mark.parametrize(
    ("status", "code"),
    [(401, "invalid_api_key"), (429, "insufficient_quota"), (404, "model_not_found")],
)
def test_a_refusal_of_the_whole_run_stops_it_once(classroom, monkeypatch, status, code):
    key = "sk-test-0123456789abcdefghij"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    classroom.server.script = lambda _: Reply(f"Refused {key}.", status=status, code=code)
    classroom.fill(5)
    with pytest.raises(GraderError) as refusal:
        classroom.run()
    assert len(classroom.server.calls) == 1
    assert statuses(classroom) == ["pending"] * 5
    assert key not in str(refusal.value)
    assert not any(key.encode() in path.read_bytes() for path in classroom.out.iterdir())


def test_an_unreachable_server_stops_the_run(classroom):
    classroom.fill(3)
    with socket.socket() as silent, pytest.raises(GraderError, match="--base-url"):
        silent.bind(("127.0.0.1", 0))
        classroom.run(base_url=f"http://127.0.0.1:{silent.getsockname()[1]}/v1")


def test_after_a_kill_only_the_calls_in_flight_are_repeated(classroom):
    classroom.fill(8)
    with running_until(classroom, 14, "--concurrency", "2") as process:
        with pytest.raises(GraderError, match="Another grader process"):
            classroom.run()
        process.kill()
        assert process.wait() == -signal.SIGKILL
    classroom.run()
    assert statuses(classroom) == ["graded"] * 8
    assert len(classroom.server.calls) - (3 + 8 * 3) in (1, 2)


def test_ctrl_c_stops_and_says_how_to_go_on(classroom):
    classroom.fill(4)
    with running_until(classroom, 5) as process:
        process.send_signal(signal.SIGINT)
        _, message = process.communicate(timeout=30)
    assert process.returncode == 130
    assert "same command again" in message and "Traceback" not in message
    assert "pending" in (classroom.out / "scores.csv").read_text()


def test_ctrl_c_stops_a_run_even_when_it_comes_as_a_chat_is_closing(classroom, monkeypatch):
    close, presses = HubClient.close, [signal.SIGINT]

    async def pressing(client):
        if presses:
            signal.raise_signal(presses.pop())
            with suppress(asyncio.CancelledError):  # as AG2's own does
                await asyncio.sleep(10)
        await close(client)

    monkeypatch.setattr(HubClient, "close", pressing)
    # From then on an essay takes seconds, so only a worker that is never stopped can finish one.
    classroom.server.script = lambda call: None if presses else Reply(call.played(), delay=1)
    classroom.fill(12)
    with pytest.raises(KeyboardInterrupt):
        classroom.run(concurrency=1)
    assert statuses(classroom).count("graded") <= 4  # as many as were open at once


def test_a_full_disk_loses_nothing_that_was_saved(classroom):
    resource = pytest.importorskip("resource")
    classroom.grade_one()
    classroom.fill(20)
    limit = (classroom.out / "grades.db").stat().st_size + 60_000
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, classroom.command())],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "disk is full" in done.stderr
    assert "Traceback" not in done.stderr
    assert statuses(classroom)[0] == "graded"
    classroom.run()
    assert statuses(classroom) == ["graded"] * 21


def test_a_sheet_that_cannot_be_replaced_is_reported_and_the_grades_are_kept(classroom):
    (classroom.out / "scores.csv").mkdir(parents=True)
    classroom.hand_in()
    assert any("scores.csv" in note for note in classroom.run().notes)
    assert statuses(classroom) == ["graded"]


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_database_is_named_and_left_alone(classroom, start):
    classroom.grade_one()
    path = classroom.out / "grades.db"
    whole = path.read_bytes()
    path.write_bytes(damaged := whole[:start] + b"\xff" * 9000 + whole[start + 9000 :])
    with pytest.raises(GraderError, match="damaged"):
        classroom.run()
    assert path.read_bytes() == damaged


def test_an_emptied_database_is_not_taken_for_a_new_one(classroom):
    classroom.grade_one()
    (classroom.out / "grades.db").write_bytes(b"")
    with pytest.raises(GraderError, match="damaged"):
        classroom.run()
    assert "75" in (classroom.out / "scores.csv").read_text()


def test_a_newer_format_is_refused_by_name(classroom):
    classroom.grade_one()
    with closing(sqlite3.connect(classroom.out / "grades.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(GraderError, match="format 99"):
        load_results(classroom.out)


@pytest.mark.parametrize("budget", [{"max_tokens": 8000}, {"max_cost": 0.0015}])
def test_a_budget_stops_cleanly_and_the_run_resumes(classroom, budget):
    classroom.fill(12)
    run = classroom.run(model="openai:gpt-4o-mini", **budget)
    assert set(statuses(classroom)) == {"graded", "pending"} and "budget" in run.paused
    assert run.usage.input_tokens + run.usage.output_tokens <= budget.get("max_tokens", 1e9)
    assert 0 < run.usage.cost <= budget.get("max_cost", 1)
    classroom.run(model="openai:gpt-4o-mini")
    assert statuses(classroom) == ["graded"] * 12
    assert len(classroom.server.calls) == 3 + 12 * 3


def test_no_verdict_is_paid_for_once_the_encoders_have_failed(classroom, monkeypatch):
    def out_of_memory(rubric):
        raise MemoryError("no room for the encoders")

    monkeypatch.setattr("grader.grading.pool.Analyser", out_of_memory)
    classroom.server.latency = 0.5  # a turn or two may be under way before the failure is known
    classroom.fill(3)
    results = list(classroom.run().results())
    assert [(each.status, each.score) for each in results] == [("failed", None)] * 3
    assert "Evaluator" not in {call.role for call in classroom.server.calls}


def test_an_unknown_price_refuses_a_cost_limit(classroom):
    classroom.hand_in(text=ESSAY)
    with pytest.raises(GraderError, match="unknown"):
        classroom.run(max_cost=5)
    assert classroom.server.calls == []


@pytest.mark.parametrize("concurrency", [None, 2])
def test_a_slow_server_on_this_machine_gets_one_call_at_a_time(classroom, monkeypatch, concurrency):
    monkeypatch.setattr("grader.models.meter._SLOW_SECONDS", 0.05)
    classroom.server.latency = 0.1
    classroom.fill(3)
    classroom.run(concurrency=concurrency)
    pairs = itertools.pairwise(classroom.server.calls)
    assert any(later.started < call.ended for call, later in pairs) == bool(concurrency)
