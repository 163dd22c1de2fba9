"""Grading many essays at a time: the models are opened, and each essay goes to `essay.py`."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from grader.analysis import deberta, encoder, reader
from grader.analysis.analyser import Analyser
from grader.analysis.kinds import needs_reader
from grader.domain.essay import Essay
from grader.domain.grade import Role
from grader.domain.masking import Roster
from grader.domain.rubric import Rubric
from grader.errors import GraderError
from grader.examination.agents import ChatConfig
from grader.files.models import fetch
from grader.grading.essay import EssayGrader, LanguageModels
from grader.grading.estimate import estimate
from grader.grading.plan import Plan
from grader.grading.progress import Watcher
from grader.grading.settings import language_models
from grader.grading.workers import Workers
from grader.models.spec import LOCAL
from grader.store import Store
from grader.text.language import is_english
from grader.text.lexicon import load_lexicon
from grader.text.tokens import UNLIMITED

# An essay has one call in flight at most, so it takes several for each slot to keep them all busy.
_OPEN_ESSAYS_A_SLOT = 4
_ENCODERS = min((os.cpu_count() or 1) + 1, 4)  # one spare, as each often waits for Python's lock
_OPEN_ESSAYS_AN_ENCODER = 3  # so that it has another while the last ones are in their chats


def grade_all(
    plan: Plan, store: Store, essays: Sequence[Essay], watcher: Watcher, workers: Workers
) -> None:
    rubric, settings = plan.setup.rubric.for_machine, plan.settings
    chat = ChatConfig(rubric, settings.max_revisions, settings.max_turns)
    encoding, studying, grader = ThreadPoolExecutor(_ENCODERS), ThreadPoolExecutor(1), None
    try:
        models = _open_models(plan, store, essays, workers)
        width = _width(plan, essays, workers) if models else _OPEN_ESSAYS_AN_ENCODER * _ENCODERS
        for model in (encoder.MODEL, deberta.MODEL, *[reader.MODEL] * needs_reader(rubric)):
            fetch(model)  # not in a thread, where Ctrl-C could not stop a download
        analyser = encoding.submit(Analyser, rubric)
        studying.submit(load_lexicon)
        grader = EssayGrader(plan, store, watcher, chat, models, analyser, encoding, studying)
        watcher.starting(len(essays))
        workers.work_through(essays, grader.grade_and_save, width)
    except GraderError:
        # A mistyped model or key must not leave a whole class's good grades stale.
        if plan.earlier and not (grader and grader.graded):
            store.use_setup(plan.earlier)
        raise
    finally:
        for threads in (encoding, studying):
            threads.shutdown(wait=False, cancel_futures=True)


def _open_models(
    plan: Plan, store: Store, essays: Sequence[Essay], workers: Workers
) -> LanguageModels | None:
    setup = plan.setup
    clients = {
        role: workers.open(model, setup.base_url, setup.context_tokens)
        for role, model in language_models(setup).items()
        if model != str(LOCAL) or _needs_local_model(role, setup.rubric.for_machine, essays)
    }
    if not clients:
        return None
    # A local model's file may show that it holds less than was assumed.
    contexts = {role: client.context_tokens for role, client in clients.items()}
    prompts = replace(
        plan.prompts, context_tokens=dict.fromkeys(setup.models, UNLIMITED) | contexts
    )
    return LanguageModels(clients, prompts, Roster(store.essays(withdrawn=True), setup.rubric))


def _needs_local_model(role: Role, rubric: Rubric, essays: Sequence[Essay]) -> bool:
    """It takes gigabytes, and adds nothing to rows that the built-in engine measures."""
    if role in ("Student", "Evaluator"):
        return needs_reader(rubric) or not all(is_english(each.text) for each in essays)
    return role == "Reviewer"


def _width(plan: Plan, essays: Sequence[Essay], workers: Workers) -> int:
    """How many essays to keep open. A small budget should finish a few, not begin many."""
    one_essay = estimate(plan, essays[:1])  # this also finds a rubric too large to send
    affordable = int(workers.budget.times_over(one_essay) / 2)
    most = max(1, min(affordable, _OPEN_ESSAYS_A_SLOT * workers.slots))
    # Essays opened together end together, and a last wave of a few would leave most slots idle.
    waves = math.ceil(len(essays) / most)
    return math.ceil(len(essays) / waves)
