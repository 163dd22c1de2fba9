"""Reviewing one class: what is shown, what has been seen, and what is saved."""

import threading
from collections.abc import Callable
from dataclasses import replace

from grader.domain.mark import Mark
from grader.domain.result import Result
from grader.errors import GraderError
from grader.measurement.calibration import marking_step, next_to_mark
from grader.outputs.refresh import OutputWriter
from grader.review.marking import (
    Change,
    Commenting,
    earlier,
    made_unaided,
    next_mark,
    with_words_of,
)
from grader.review.queue import Queue
from grader.review.view import EssayView, blinded, history_rows, shown_of, version_of
from grader.review.whole_class import (
    ClassDecisions,
)
from grader.store import Store

_CHANGED = "This essay's text, scores or flags have changed meanwhile. Reload the page."
_RESCORED = "Another tab has changed this essay's scores. They are shown now: check them."
_MERGED = "Another tab has written in the same box. The words of both are kept: check them."


class ReviewSession:
    """Requests come on several threads, so each holds `lock` while it uses this."""

    def __init__(self, store: Store, say: Callable[[str], None]) -> None:
        self.store = store
        self.whole = store.exam or store  # an exam keeps what belongs to the whole script
        self.writer = OutputWriter(store, say)
        self.decisions = ClassDecisions(store)
        self.sample: list[str] = []
        self.lock = threading.Lock()
        self.seen: set[str] = set()  # their scores have been shown, so no new mark is independent
        self._marked_blind: set[str] = set()
        self._queue: Queue | None = None
        self._known_state = (0, 0)

    @property
    def queue(self) -> Queue:
        return self._read_queue() if self._queue is None else self._queue

    def _read_queue(self) -> Queue:
        self._known_state = self._state()
        self._queue = Queue(self.store.results(), marking_step(self.store))
        return self._queue

    def refresh(self) -> None:
        """Take in what another command has graded or marked meanwhile."""
        if self._state() != self._known_state:
            self._queue = None

    def _state(self) -> tuple[int, int]:
        if not Store.exists(self.store.folder):
            raise GraderError(
                f"{self.store.folder} has been moved or deleted. Start the command again."
            )
        return self.store.revision

    def next_unmarked(self, after: str | None, *, blind: bool, only: str | None) -> str | None:
        """`only` keeps to the "sample" or to what is "held". Blind, the sample comes first."""
        if blind and after is None and not self._left_of_sample():
            self.sample = next_to_mark(self.store)
        sample = [key for key in self._left_of_sample() if blind and key != after]
        if only == "sample":
            return next(iter(sample), None)
        last = self.seen if blind else ()
        return next((key for key in sample if key not in last), None) or (
            self.queue.next_unmarked(after, blind=blind, last=last, only_held=only == "held")
        )

    @property
    def is_mid_sample(self) -> bool:
        return 0 < len(self._left_of_sample()) < len(self.sample)

    def _left_of_sample(self) -> list[str]:
        return [key for key in self.sample if not self.queue.is_marked(key)]

    def show(self, essay_id: str, *, blind: bool) -> EssayView:
        result, history = self.store.result(essay_id), self.store.mark_history(essay_id)
        self.queue.update(result)
        if result.verdict and not blind:
            self.seen.add(essay_id)
        seen, locked = self._has_seen(result, history), blind and self._reveals_scores(result)
        version, shown = version_of(result, blind=blind), "" if locked else shown_of(result)
        if blind:
            result = blinded(result, keep_mark=bool(result.current_mark) and not locked)
        rows = history_rows(result, history, blind=blind)
        script = None if self.whole is self.store else self.whole.result(essay_id)
        if script and blind:  # its total would give the machine's scores away
            script = Result(script.essay, script.rubric, penalty_waived=script.penalty_waived)
        return EssayView(result, rows, version, shown, seen, locked, script)

    def save(self, essay_id: str, change: Change, *, blind: bool) -> str:
        """Returns what the teacher must be told before going on, if anything."""
        result, history = self.store.result(essay_id), self.store.mark_history(essay_id)
        notice = _missed(result, change, blind=blind)
        if blind and self._reveals_scores(result):
            raise GraderError("This essay has been reviewed. Leave blind mode to change it.")
        if notice and change.action:
            return notice
        seen = self._has_seen(result, history) or (bool(result.verdict) and not blind)
        commenting = Commenting(result, change, blind=blind)
        mark = commenting.applied_to(
            result.current_mark or Mark("edited" if seen else "independent")
        )
        if change.restore_words is not None:
            mark = with_words_of(earlier(history, change.restore_words), mark)
        if change.scoring:
            mark = next_mark(result, mark, history, change, blind=blind, seen=seen)
        standing = result.current_mark or Mark(mark.kind)
        if replace(mark, saved_at="") != replace(standing, saved_at=""):
            self._store_mark(essay_id, mark)
            if blind and change.restore is None:
                self._marked_blind.add(essay_id)
            else:
                self._marked_blind.discard(essay_id)
        return _MERGED if commenting.merged else notice

    def _store_mark(self, essay_id: str, mark: Mark) -> None:
        in_step = self._state() == self._known_state
        self.store.save_marks({essay_id: mark})
        if in_step:
            self._known_state = self._state()
        self.writer.after_a_pause()

    def _has_seen(self, result: Result, history: list[Mark]) -> bool:
        aided = (not mark.stale and not made_unaided(mark, result.rubric) for mark in history)
        return result.id in self.seen or any(aided)

    def _reveals_scores(self, result: Result) -> bool:
        mark = result.current_mark
        if mark is None or result.id in self._marked_blind:
            return False
        return mark.has_scores and not made_unaided(mark, result.rubric)

    def rescored(self) -> None:
        self._read_queue()  # now, or it would compete with the writer
        self.writer.at_once()


def _missed(result: Result, change: Change, *, blind: bool) -> str:
    """What has happened behind the page. Words can outlast a change of scores; a score cannot."""
    version = version_of(result, blind=blind)
    if change.version != version:
        if change.scoring or change.version.split(".")[0] != version.split(".")[0]:
            raise GraderError(_CHANGED)
        return f"Saved. {_CHANGED}"
    return "" if change.shown in (None, shown_of(result)) else _RESCORED
