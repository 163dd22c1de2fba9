"""`grader feedback`: the Tutor writes for every essay whose feedback is missing or outdated."""

import json
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from grader.advice.tutor.brief import Brief
from grader.advice.tutor.draft import TutorGuard
from grader.advice.tutor.request import likely_reply_tokens, tutor_request
from grader.domain.essay import digest
from grader.domain.grade import Grade, Usage
from grader.domain.masking import Mask, Roster
from grader.domain.result import Result
from grader.domain.setup import Setup
from grader.engines.llm.client import ModelClient
from grader.engines.llm.prompts import Comment, Prompt, load_prompts
from grader.engines.llm.voice import teachers_comments
from grader.engines.tasks import Trace
from grader.errors import EssayError, GraderError
from grader.grading.exam import tutor_parts
from grader.grading.progress import FeedbackRun, Watcher
from grader.grading.settings import BUILTIN, Settings, check_prices, choose_setup, language_models
from grader.grading.workers import Workers
from grader.models.prices import context_size, cost
from grader.models.spec import parse_spec
from grader.outputs.refresh import write_outputs
from grader.store import Store

PROMPT = "tutor.md"
_SETTING = "tutor"
_REMEMBERED = ("base_url", "prompts_folder", "context_tokens")


def tutor(
    store: Store, settings: Settings, ids: Sequence[str] | None, watcher: Watcher, *, dry_run: bool
) -> FeedbackRun:
    def tutor_in(store: Store, so_far: FeedbackRun) -> FeedbackRun:
        with nullcontext() if dry_run else store.exclusive():
            if store.parts:
                return tutor_parts(store, watcher, tutor_in)
            tutoring = Tutoring(store, settings, ids)
            tutoring.run.usage, tutoring.run.paused = so_far.usage, so_far.paused
            if dry_run:
                tutoring.estimate()
            elif tutoring.run.to_write and not tutoring.run.paused:
                tutoring.write(watcher)
            return tutoring.run

    return tutor_in(store, FeedbackRun(store.folder, ""))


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
        run, setup = self.run, self._setup
        check_prices(setup, self._settings)
        with Workers(self._settings, self._store, run.usage) as workers:
            model = workers.open(run.model, setup.base_url, setup.context_tokens)
            watcher.starting(len(run.to_write))
            try:
                workers.work_through(
                    run.to_write, partial(self._tutor, model, watcher), workers.slots
                )
            finally:
                run.usage, run.paused = workers.budget.spent, workers.paused
                if run.written:
                    run.notes += write_outputs(self._store)

    async def _tutor(self, model: ModelClient, watcher: Watcher, essay_id: str) -> None:
        result = self._store.result(essay_id)
        try:
            await self._write_one(result, model)
        except EssayError as error:
            self.run.failed[essay_id] = str(error)
        watcher.finished(result.essay, result.grade or Grade("skipped"))

    async def _write_one(self, result: Result, model: ModelClient) -> None:
        brief = self._brief(result)
        request = tutor_request(brief, self._prompt, model.context_tokens)
        trace = Trace(result.id, self._generation, Mask(self._roster, result.essay))
        written = await TutorGuard(model, trace, request, brief).write()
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
