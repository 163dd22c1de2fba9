"""`grader rubric import --model`: the Importer reads a rubric whose layout code cannot."""

from collections.abc import Callable

from grader.engines.llm.client import ModelClient, Request
from grader.engines.llm.guard import AskAgain, Guard, Outcome
from grader.engines.tasks import Trace
from grader.engines.wording import section
from grader.errors import EssayError
from grader.files.outline import Block
from grader.grading.settings import BUILTIN, Settings, chosen_model
from grader.grading.workers import Workers
from grader.models.calls import CallOptions, RunPaused, Token
from grader.rubric_import import ModelReader, proposals
from grader.rubric_import.drafts import NotARubric, RubricDraft
from grader.text.tokens import tokens_in


class ImporterGuard(Guard):
    name = "Importer"

    def __init__(self, model: ModelClient, blocks: list[Block]) -> None:
        text, self._blocks = proposals.as_text(blocks), blocks
        message = section("document", text, xml=model.spec.is_claude)
        options = CallOptions(200 + 2 * tokens_in(text), proposals.grammar(blocks))
        super().__init__(model, Trace(), Request(proposals.instructions(), (message,), options))

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        try:
            doubts = proposals.read_proposal(text, self._blocks).doubts
        except proposals.NoRubricSeen:
            return Outcome(text)
        except NotARubric as problem:
            doubts = [str(problem)]
        if doubts:
            raise AskAgain(
                " ".join([*doubts[:5], "Write all the lines again, with a LEVEL for each score."])
            )
        return Outcome(text)

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        return Outcome(text)  # reading it again gives the teacher the same problem


class _NoStore:
    """There is no results folder yet, and a rubric is imported once."""

    def recall(self, request: str) -> None:
        return None

    def remember(self, request: str, reply: str, essay_id: str) -> None:
        return None


def model_reader(settings: Settings, announce: Callable[[str], None]) -> ModelReader | None:
    """The model is opened, and the document sent, only if the reader is called."""
    model, base_url = chosen_model(settings)
    if model == BUILTIN:
        return None

    def read(blocks: list[Block]) -> RubricDraft:
        announce(f"Asking {model} to read it.")
        try:
            with Workers(settings, _NoStore()) as workers:
                reply = workers.run(ImporterGuard(workers.open(model, base_url), blocks).run_turn())
            draft = proposals.read_proposal(reply.text, blocks)
        except (NotARubric, EssayError, RunPaused) as problem:
            raise NotARubric(f"The reading by {model} could not be used. {problem}") from problem
        draft.notes.insert(0, f"Read by {model}, in the document's own words. Check every number.")
        return draft

    return read
