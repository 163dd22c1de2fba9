"""`grader rubric import --model`: the Importer reads a rubric whose layout code cannot."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from ag2.events import TextInput

from grader.engines.engine import Trace
from grader.engines.registry import open_engine
from grader.engines.request import Request
from grader.engines.tasks import Outcome
from grader.engines.wording import section
from grader.errors import EssayError
from grader.examination.guard import AskAgain, Guard, ask, guarded_agent
from grader.files.outline import Block
from grader.grading.settings import BUILTIN, Settings, chosen_model
from grader.models.calls import CallOptions, RunPaused, Token
from grader.models.meter import Budget, Meter
from grader.models.spec import parse_spec
from grader.rubric_import import Reader, proposals
from grader.rubric_import.drafts import Draft, NotARubric
from grader.text.tokens import tokens_in


@dataclass(frozen=True)
class Source:
    blocks: list[Block]
    xml: bool


class ImporterGuard(Guard):
    name = "Importer"

    def request(self) -> Request:
        source: Source = self.context.dependencies[Source]
        text = proposals.as_text(source.blocks)
        options = CallOptions(200 + 2 * tokens_in(text), proposals.grammar(source.blocks))
        return Request(self.prompt, (section("document", text, xml=source.xml),), options)

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        try:
            doubts = proposals.read_proposal(text, self.context.dependencies[Source].blocks).doubts
        except proposals.NoRubricSeen:
            return Outcome(text)
        except NotARubric as problem:
            doubts = [str(problem)]
        if doubts:
            raise AskAgain(
                " ".join([*doubts[:5], "Write all the lines again, with a LEVEL for each score."])
            )
        return Outcome(text)

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        return Outcome(text)  # reading it again gives the teacher the same problem


class _NoStore:
    """There is no results folder yet, and a rubric is imported once."""

    def recall(self, request: str) -> None:
        return None

    def remember(self, request: str, reply: str, essay_id: str) -> None:
        return None


def model_reader(settings: Settings, announce: Callable[[str], None]) -> Reader | None:
    """The model is opened, and the document sent, only if the reader is called."""
    model, base_url = chosen_model(settings)
    if model == BUILTIN:
        return None

    def read(blocks: list[Block]) -> Draft:
        announce(f"Asking {model} to read it.")
        source = Source(blocks, parse_spec(model).is_claude)
        try:
            draft = proposals.read_proposal(_reply(source, model, base_url), blocks)
        except (NotARubric, EssayError, RunPaused) as problem:
            raise NotARubric(f"The reading by {model} could not be used. {problem}") from problem
        draft.notes.insert(0, f"Read by {model}, in the document's own words. Check every number.")
        return draft

    return read


def _reply(source: Source, model: str, base_url: str | None) -> str:
    meter = Meter(_NoStore(), Budget(None, None), 1)
    with asyncio.Runner() as runner:
        engine = open_engine(model, meter, base_url=base_url)
        try:
            agent = guarded_agent(ImporterGuard, proposals.instructions(), engine, Trace(), source)
            return cast(Outcome, runner.run(ask(agent, TextInput("")))).text
        finally:
            runner.run(engine.close())
