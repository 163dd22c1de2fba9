"""`grader feedback`: the Tutor writes for every essay whose feedback is missing or outdated."""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grader.advice.tutor import agent
from grader.advice.tutor.brief import Brief
from grader.advice.tutor.request import likely_reply_tokens, tutor_request
from grader.domain.essay import digest
from grader.domain.grade import Grade, Usage
from grader.domain.masking import Mask, Roster
from grader.domain.result import Result
from grader.domain.setup import Setup
from grader.engines.engine import Engine, Trace
from grader.engines.registry import open_engine
from grader.errors import EssayError, GraderError
from grader.examination.prompts import Prompt, load_prompts
from grader.examination.voice import Comment, teachers_comments
from grader.grading.settings import (
    BUILTIN,
    USUAL_CONCURRENCY,
    Settings,
    check_prices,
    choose_setup,
    language_models,
)
from grader.grading.watcher import Watcher
from grader.grading.workers import side_by_side
from grader.models.calls import RunPaused
from grader.models.meter import Budget, Meter
from grader.models.prices import context_size, cost
from grader.models.spec import parse_spec
from grader.outputs.refresh import write_outputs
from grader.store import Store

PROMPT = "tutor.md"
_SETTING = "tutor"
_REMEMBERED = ("base_url", "prompts_folder", "context_tokens")


@dataclass
class FeedbackRun:
    folder: Path
    model: str
    to_write: list[str] = field(default_factory=list)
    up_to_date: list[str] = field(default_factory=list)
    unscored: list[str] = field(default_factory=list)  # or with no text to comment on
    written: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # why; their earlier feedback stays
    usage: Usage = field(default_factory=Usage)  # of a dry run, the estimate
    paused: str | None = None
    notes: list[str] = field(default_factory=list)

    def results(self) -> Iterator[Result]:
        with Store(self.folder) as store:
            asked = {*self.to_write, *self.up_to_date, *self.unscored}
            yield from store.results(key for key in store.ids() if key in asked)


def tutor(
    store: Store,
    settings: Settings,
    ids: Sequence[str] | None,
    watcher: Watcher,
    *,
    dry_run: bool,
    before: FeedbackRun | None = None,
) -> FeedbackRun:
    """An exam's parts are written for in turn, within one budget: `before` is the run so far."""
    with nullcontext() if dry_run else store.exclusive():
        if store.parts:
            whole = FeedbackRun(store.folder, "")
            for name, part in store.parts.items():
                watcher.part(name)
                _add_part(
                    whole, name, tutor(part, settings, ids, watcher, dry_run=dry_run, before=whole)
                )
            return whole
        tutoring = Tutoring(store, settings, ids)
        if before:
            tutoring.run.usage, tutoring.run.paused = before.usage, before.paused
        if dry_run:
            tutoring.estimate()
        elif tutoring.run.to_write and not tutoring.run.paused:
            tutoring.write(watcher)
        return tutoring.run


def _add_part(whole: FeedbackRun, name: str, part: FeedbackRun) -> None:
    """A student is listed once, under the most that any of their answers needed."""
    whole.model, whole.usage, whole.paused = part.model, part.usage, part.paused
    whole.written = list(dict.fromkeys(whole.written + part.written))
    whole.to_write = list(dict.fromkeys(whole.to_write + part.to_write))
    seen = set(whole.to_write)
    whole.up_to_date = [
        k for k in dict.fromkeys(whole.up_to_date + part.up_to_date) if k not in seen
    ]
    seen |= set(whole.up_to_date)
    whole.unscored = [k for k in dict.fromkeys(whole.unscored + part.unscored) if k not in seen]
    whole.failed |= {key: f"{name}: {why}" for key, why in part.failed.items()}
    whole.notes += part.notes


class Tutoring:
    """One run over one results folder."""

    def __init__(self, store: Store, settings: Settings, ids: Sequence[str] | None) -> None:
        self._store, self._settings = store, settings
        self._setup = _choose(store, settings)
        self._spec = parse_spec(self._setup.models["Evaluator"])
        folder = self._setup.prompts_folder
        template = load_prompts(Path(folder) if folder else None)[PROMPT]
        self._is_small = self._spec.provider == "local"
        self._prompt = Prompt(template, xml=self._spec.is_claude, notes=not self._is_small)
        # The bundled prompt is left out, so that a new release outdates nothing by itself.
        own = template if folder and (Path(folder) / PROMPT).is_file() else ""
        self._instructions = digest(json.dumps([own, store.rubric.grade_level]))
        self._generation = time.time_ns() if settings.fresh else 0
        self.run = FeedbackRun(store.folder, str(self._spec))
        self._sort(ids and list(dict.fromkeys(ids)))

    def _sort(self, ids: Sequence[str] | None) -> None:
        for result in self._store.results(ids):
            if result.score is None or not result.essay.text.strip():
                self.run.unscored.append(result.id)
            elif (kept := self._brief(result).earlier) and not result.handout.standing.outdates(
                kept
            ):
                self.run.up_to_date.append(result.id)
            else:
                self.run.to_write.append(result.id)

    def estimate(self) -> None:
        """Assumes that no draft is sent back."""
        context = self._setup.context_tokens or context_size(self._spec)
        for brief in map(self._brief, self._store.results(self.run.to_write)):
            sizes = (
                tutor_request(brief, self._prompt, context).prompt_tokens,
                likely_reply_tokens(brief),
            )
            self.run.usage += Usage(1, *sizes, cost=cost(self._spec, self._setup.base_url, *sizes))

    def write(self, watcher: Watcher) -> None:
        settings, setup = self._settings, self._setup
        check_prices(setup, settings)
        slots = settings.concurrency or USUAL_CONCURRENCY
        budget = Budget(settings.max_tokens, settings.max_cost)
        budget.spent = self.run.usage
        meter = Meter(self._store, budget, slots)
        # A model loads outside the event loop, where Ctrl-C can break into a download.
        with asyncio.Runner() as runner:
            engine = open_engine(
                self.run.model,
                meter,
                base_url=setup.base_url,
                context_tokens=setup.context_tokens,
                timeout=settings.timeout,
            )
            try:
                watcher.starting(len(self.run.to_write))
                width = 1 if engine.one_essay_at_a_time else slots
                runner.run(self._write_all(engine, meter, width, watcher))
            finally:
                self.run.usage = budget.spent
                runner.run(engine.close())
                if self.run.written:
                    self.run.notes += write_outputs(self._store)

    async def _write_all(self, engine: Engine, meter: Meter, width: int, watcher: Watcher) -> None:
        queue = iter(self.run.to_write)
        is_slow = None if self._settings.concurrency else meter.server_is_slow
        await side_by_side(lambda: self._work_through(queue, engine, watcher), width, is_slow)

    async def _work_through(self, queue: Iterator[str], engine: Engine, watcher: Watcher) -> None:
        for essay_id in queue:
            if self.run.paused:
                return
            result = self._store.result(essay_id)
            try:
                await self._write_one(result, engine)
            except RunPaused as pause:
                self.run.paused = self.run.paused or str(pause)
                return
            except EssayError as error:
                self.run.failed[essay_id] = str(error)
            watcher.finished(result.essay, result.grade or Grade("skipped"))

    async def _write_one(self, result: Result, engine: Engine) -> None:
        brief = self._brief(result)
        request = tutor_request(brief, self._prompt, engine.context_tokens)
        trace = Trace(result.id, self._generation, Mask(self._roster, result.essay))
        written = await agent.write(brief, request, engine, trace)
        if not self.run.written:  # only a choice that has worked is remembered
            choices = {name: getattr(self._setup, name) for name in _REMEMBERED}
            self._store.save_setting(_SETTING, {"model": self.run.model, **choices})
        feedback = replace(written, model=self.run.model, instructions=self._instructions)
        self._store.save_feedback(result.essay, feedback)
        self.run.written.append(result.id)

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self._store.essays(withdrawn=True), self._store.rubric)

    @cached_property
    def _comments(self) -> tuple[Comment, ...]:
        return teachers_comments(self._store.results(self._store.marked_ids()), self._roster)

    def _brief(self, result: Result) -> Brief:
        earlier = None if self._settings.fresh else result.tutored
        if earlier and (earlier.model, earlier.instructions) != (
            self.run.model,
            self._instructions,
        ):
            earlier = None
        comments = [each for each in self._comments if each.essay_id != result.id]
        return Brief(result, earlier, self._is_small, comments)


def _choose(store: Store, settings: Settings) -> Setup:
    """As `grade` chooses, from the Tutor's last choices, or else those that graded the essays."""
    earlier, last = store.setup, store.setting(_SETTING)
    graders = language_models(earlier)
    model = graders.get("Evaluator") or next(iter(graders.values()), None)
    if last:
        model, earlier = last["model"], replace(earlier, **{key: last[key] for key in _REMEMBERED})
    known = replace(earlier, models={"Evaluator": model, "Student": model}) if model else None
    setup = choose_setup(earlier.rubric, settings, known)
    if setup.models["Evaluator"] == BUILTIN:
        raise GraderError(
            "The built-in engine has written its feedback already. For a language model's, add "
            "--model local, which is free and runs on this machine, or a hosted one such as "
            "--model openai:NAME."
        )
    return setup
