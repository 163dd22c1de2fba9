"""The Student answers one question at a time from the essay, and every quotation is checked."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ag2 import Agent, Context
from ag2.events import BaseEvent
from ag2.middleware.base import AgentTurn

from grader.analysis.analyser import Analysis
from grader.domain.essay import digest
from grader.domain.grade import Step
from grader.engines.engine import Engine, Trace
from grader.engines.request import Request
from grader.engines.tasks import Find, FindAll, Outcome
from grader.engines.wording import NOT_ADDRESSED, answer_with, defuse
from grader.examination.answers import backed, denies, finds_nothing, numbered_answers
from grader.examination.channel import Post, View, shown, spoken_aloud
from grader.examination.dossier import assignment
from grader.examination.guard import AskAgain, BrokenReply, Guard, guarded_agent
from grader.examination.lookups import LookupLimit, Lookups
from grader.examination.panel import Panel
from grader.models.calls import CallOptions, Token
from grader.text.display import one_line
from grader.text.quotes import EssayIndex, in_quotes
from grader.text.tokens import shortened

VIEW = View("last_question", lambda posts: spoken_aloud(posts[-1:]))

_CORRECTION_TOKENS = 250  # kept free, so that an answer can be sent back
_QUOTES_KEPT = 3
_ANSWER_TOKENS = 220  # room for each answer of a single pass


def agent(
    engine: Engine, trace: Trace, panel: Panel, analysis: Analysis, index: EssayIndex
) -> Agent[str]:
    prompt = system_prompt(panel, analysis.text)
    if panel.one_pass and one_pass_request(panel, prompt).room(engine.context_tokens) >= 0:
        return guarded_agent(OnePassGuard, prompt, engine, trace, panel, analysis, index, Drafts())
    longest = max((one_line(each.text) for each in panel.rubric.questions), key=len, default="")
    if student_request(panel, prompt, longest).room(engine.context_tokens) >= _CORRECTION_TOKENS:
        return guarded_agent(StudentGuard, prompt, engine, trace, panel, analysis, index)
    lookups = Lookups(panel, analysis, trace)
    return guarded_agent(
        LongEssayGuard,
        system_prompt(panel, ""),
        *(engine, trace, panel, analysis, index, lookups),
        tools=[lookups.search_essay, lookups.read_paragraph],
        middleware=[LookupLimit],
    )


def system_prompt(panel: Panel, essay: str) -> str:
    """The essay comes before the question, so that a provider's cache serves every question."""
    prompt = panel.prompts["Student"]
    return f"{prompt.instructions}\n\n{assignment(panel)}{prompt.section('essay', defuse(essay))}"


def _cache_key(key: tuple[object, ...], panel: Panel) -> tuple[object, ...]:
    """Stored answers are found without the assignment, so rewording it costs no Student's call."""
    system, *rest = key
    return (str(system).replace(assignment(panel), "", 1), *rest)


def student_request(panel: Panel, system: str, question: str) -> Request:
    message = f"Question: {question}\n\n{panel.prompts['Student'].reminder()}"
    return Request(system, (message,), CallOptions(min(800, panel.context_tokens["Student"] // 10)))


def one_pass_request(panel: Panel, system: str) -> Request:
    questions = panel.rubric.questions
    listed = "\n".join(f"Q{n}. {one_line(each.text)}" for n, each in enumerate(questions, 1))
    form = "Answer every question. Start each answer on a new line with its number, as Q1:"
    message = f"{listed}\n\n{form}\n{panel.prompts['Student'].reminder()}"
    options = CallOptions(_ANSWER_TOKENS * (len(questions) + 1), system_recurs=False)
    return Request(system, (message,), options, FindAll())


class StudentGuard(Guard):
    """One second look at a doubtful "not addressed", and one correction of bad quotations."""

    name = "Student"
    corrections = 1
    may_loop = True

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._panel: Panel = context.dependencies[Panel]
        self._reading: Analysis = context.dependencies[Analysis]
        self._index: EssayIndex = context.dependencies[EssayIndex]
        [asked] = shown(event)
        self._asked, self._place = asked.text, asked.question or 0
        self._question = self._panel.rubric.questions[self._place]
        self._looked_again = False
        self._quoted: tuple[str, ...] = ()  # truly, in a reply that was sent back

    def request(self) -> Request:
        request = student_request(self._panel, self.prompt, self._asked)
        return replace(request, task=Find(self._reading, self._question))

    def cache_key(self, first: Request) -> tuple[object, ...]:
        return _cache_key(super().cache_key(first), self._panel)

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        mended = self._mended(text)
        if finds_nothing(mended, self._index):
            return self._nothing(text)
        if invented := [each.text for each in self._index.quotations(mended) if not each.found]:
            self._quoted = self._index.true_quotes(mended)[:_QUOTES_KEPT]
            listed = shortened(defuse(", ".join(map(in_quotes, invented))), 120)
            raise AskAgain(f"These words are not in the essay: {listed}. {self._offer(text)}")
        if answer := backed(mended, self._index, self._reading):
            return self._accepted(text, answer, "The essay's own words were put in.")
        raise AskAgain(f"Your answer quotes nothing. {self._offer(text)}")

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        mended = self._mended(text)
        kept = self._index.without_invented(mended)
        if self._index.true_quotes(kept):
            return self._accepted(text, kept, "Sentences with false quotations were removed.")
        reason = (
            f"The Student's answer to Q{self._place + 1} held no true quotation, "
            "so passages from the built-in search stand in for it."
        )
        found = answer_with(self._reading.passages(self._question))
        step = Step(self.name, "harness", found, reason)
        return Outcome(found, flags={"unverified": reason}, steps=(step,))

    def result(self, outcome: Outcome) -> Post:
        quotes = self._index.true_quotes(outcome.text) if outcome.quotes is None else outcome.quotes
        post = Post("Student", outcome.text, question=self._place, flags=outcome.flags)
        return replace(post, quotes=quotes, confidence=outcome.confidence)

    def _nothing(self, text: str) -> Outcome:
        """Once corrected, a small model gives up on a point that it had found."""
        if self._quoted:
            kept = answer_with(self._quoted)
            return self._accepted(text, kept, "Its earlier, true quotations were kept.")
        if not self._looked_again and (match := self._reading.clear_match(self._question)):
            self._looked_again, self.corrections = True, self.corrections + 1
            raise AskAgain(
                f"Look again at this passage: {_shown(match)} "
                "If it answers the question, quote it. If not, keep your answer."
            )
        return Outcome(answer_with([]))

    def _mended(self, text: str) -> str:
        return self._index.mended(text, f"{self._asked} {NOT_ADDRESSED}")

    def _accepted(self, written: str, answer: str, change: str) -> Outcome:
        steps = () if answer == written else (Step(self.name, "harness", answer, change),)
        return Outcome(defuse(answer).strip(), steps=steps)

    def _offer(self, text: str) -> str:
        """Told only to quote or give up, a model that had found the point gives up.

        One that had not will quote whatever it is offered.
        """
        if denies(text, self._index):
            return (
                "If the essay does answer the question, give its exact words in double quotes. "
                f"If not, say only: {NOT_ADDRESSED}"
            )
        nearest = "".join(_shown(each.text) for each in self._reading.search(text, 1))
        return (
            f"The nearest sentence is: {nearest} Answer again, with the essay's exact words in "
            f"double quotes. Only if no sentence answers the question, say: {NOT_ADDRESSED}"
        )


def _shown(passage: str) -> str:
    return in_quotes(shortened(defuse(passage), 120))


@dataclass
class Drafts:
    """The Student's own answers from a single pass, by question number, before they are asked."""

    answers: dict[int, str] | None = None


class DraftingGuard(Guard):
    """Takes whatever the single pass gives, since each answer is checked in its own turn."""

    name = "Student"

    def request(self) -> Request:
        return one_pass_request(self.context.dependencies[Panel], self.prompt)

    def cache_key(self, first: Request) -> tuple[object, ...]:
        return _cache_key(super().cache_key(first), self.context.dependencies[Panel])

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        return Outcome(text)


class OnePassGuard(StudentGuard):
    """Its first turn drafts every answer. Only a missing or faulty one is asked for again."""

    async def settle(self, call_next: AgentTurn) -> Outcome:
        drafts: Drafts = self.context.dependencies[Drafts]
        if drafts.answers is None:
            drafts.answers = {}
            with suppress(BrokenReply):  # a model that runs on may still manage one at a time
                drafted = await DraftingGuard(self.initial_event, self.context).settle(call_next)
                drafts.answers = numbered_answers(drafted.text, self._panel.rubric.questions)
        self.draft = drafts.answers.get(self._place + 1, "")
        return await super().settle(call_next)


class LongEssayGuard(StudentGuard):
    """Starts from the passages found for the question, with tools to find more."""

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._lookups: Lookups = context.dependencies[Lookups]
        task = Find(self._reading, self._question, shown_whole=False)
        self._lookups.begin(replace(super().request(), task=task), self._question)
        self._has_replied = False

    def request(self) -> Request:
        return self._lookups.with_all_seen() if self._has_replied else self._lookups.invitation()

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        self._has_replied = True
        return super().check(text, tokens)

    def cache_key(self, first: Request) -> tuple[object, ...]:
        # What the tools return is not in the request, so the whole essay is in the key.
        bare = super().cache_key(self._lookups.bare)
        return (*bare, digest(self._reading.text), self.engine.context_tokens)
