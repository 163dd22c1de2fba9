"""A language model as the Student. It answers from the essay, and every quotation is checked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.analysis.analyser import Analysis
from grader.analysis.encoder import load_encoder
from grader.domain.essay import digest
from grader.domain.grade import Step
from grader.domain.rubric import Question
from grader.engines.llm import grammars
from grader.engines.llm.client import HINT_TOKENS, Request
from grader.engines.llm.dossier import assignment
from grader.engines.llm.guard import AskAgain, BrokenReply, Guard, Outcome, TurnContext
from grader.engines.llm.lookups import Lookups
from grader.engines.llm.prompts import PromptConfig
from grader.engines.tasks import Find
from grader.engines.wording import NOT_ADDRESSED, answer_with, defuse
from grader.models.calls import CallOptions, Completion, Token
from grader.text.display import one_line
from grader.text.language import is_english
from grader.text.quotes import EssayIndex, fold, in_quotes
from grader.text.tokens import shortened

_CORRECTION_TOKENS = 250  # kept free, so that an answer can be sent back
_QUOTES_KEPT = 3
_ANSWER_TOKENS = 220  # room for each answer of a single pass
_PARAPHRASE = 0.7  # the cosine at which an answer only rewords one of the essay's sentences
_CANNOT_SEE = (
    r"\W*(?:answer:\W*)?I (?:cannot|can[’']t|can not|do not|don[’']t) see (?:that|this|the|any)\b"
)
_OPENS_WITH_NOTHING = re.compile(rf"{_CANNOT_SEE}(?: point|[^.]*address)", re.I)
_ENDS_WITH_NOTHING = re.compile(rf"(?<=[.!?:\n\"”]){_CANNOT_SEE} point[^.!?\n]*\W*$", re.I)
_ONLY_NOTHING = re.compile(
    r"\W*(?:answer:\W*)?(?:no\W+)?(?:the essay does(?: not|n[’']t) \w+"
    r"|(?:th\w+ (?:point |question )?is )?not addressed)(?!.*\b(?:but|however)\b)"
    rf"|(?s:.*)[.!?:\n]{_CANNOT_SEE} point",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:essay|text|passage|response|writer|author|student|applicant|it) "
    r"(?:d(?:oes|id)(?: not|n[’']t)|never|(?:has|gives|makes) no|fails to)\b|\bno mention\b",
    re.I,
)
_NUMBERED = re.compile(r"^[ \t>#*_-]*Q(\d{1,3})[*_ \t]*[:.)][*_ \t]*", re.I | re.M)
# Told only to quote, a small model answers the question itself, and invents what is missing.
# It attends to the last thing that it was asked.
_COPY = (
    "Do not answer in your own words. Which sentences of the essay (at most three) give the "
    "answer? Reply with only those sentences, copied exactly, each in double quotes. "
    "If there are none, reply: Not addressed"
)
_COPY_ALL = (
    "Do not answer in your own words. For each question, which sentences of the essay (at most "
    "two) give the answer? Reply with only the question's number and those sentences, copied "
    "exactly, each in double quotes. If there are none, write the number and: Not addressed"
)


def student_request(config: PromptConfig, essay: str, question: str) -> Request:
    message = f"Question: {question}\n\n{config.prompts['Student'].reminder()}"
    options = CallOptions(min(800, config.context_tokens["Student"] // 10))
    return Request(_system_prompt(config, essay), (message,), options)


def one_pass_request(config: PromptConfig, essay: str) -> Request:
    questions = config.rubric.questions
    listed = "\n".join(f"Q{n}. {one_line(each.text)}" for n, each in enumerate(questions, 1))
    form = "Answer every question. Start each answer on a new line with its number, as Q1:"
    message = f"{listed}\n\n{form}\n{config.prompts['Student'].reminder()}"
    options = CallOptions(_ANSWER_TOKENS * (len(questions) + 1), system_recurs=False)
    return Request(_system_prompt(config, essay), (message,), options)


def _system_prompt(config: PromptConfig, essay: str) -> str:
    """The essay comes before the question, so that a provider's cache serves every question."""
    prompt = config.prompts["Student"]
    return f"{prompt.instructions}\n\n{assignment(config)}{prompt.section('essay', defuse(essay))}"


def _without_assignment(request: Request, config: PromptConfig) -> Request:
    """Stored answers are found without the assignment, so rewording it costs no Student's call."""
    return replace(request, system=request.system.replace(assignment(config), "", 1))


async def guard_for(context: TurnContext, task: Find) -> "StudentGuard":
    model, essay, config = context
    is_whole = _fits_one_pass(config, essay.text) or _fits(config, essay.text)
    shown = essay.text if is_whole else ""
    request = student_request(config, shown, task.asked)
    if model.uses_grammars:
        request = request.held_to(grammars.student_grammar(shown))
    if not is_whole:
        lookups = await essay.with_analysis(
            lambda analysis: Lookups(context, analysis, request, task.question)
        )
        return LongEssayGuard(context, task, lookups)
    if model.hint == "copy":
        request = replace(request, hint=_COPY)
    elif model.hint == "search" and is_english(essay.text):
        found = await essay.with_analysis(lambda analysis: analysis.passages(task.question))
        request = replace(request, hint=_search_hint(found))
    return StudentGuard(context, task, request)


def _fits(config: PromptConfig, essay: str) -> bool:
    longest = max((one_line(each.text) for each in config.rubric.questions), key=len, default="")
    room = student_request(config, essay, longest).room(config.context_tokens["Student"])
    return room >= _CORRECTION_TOKENS


def _fits_one_pass(config: PromptConfig, essay: str) -> bool:
    context_tokens = config.context_tokens["Student"]
    return config.one_pass and one_pass_request(config, essay).room(context_tokens) >= 0


def _search_hint(found: Sequence[str]) -> str:
    """Unaided, a small model quotes the essay's first sentence for every question."""
    hint = (
        "A search found this. Quote it, unless you know a better passage."
        if found
        else "A search found nothing on this question, so the likely answer is:"
    )
    return f"{hint}\n{shortened(answer_with(found), HINT_TOKENS)}"


class StudentGuard(Guard):
    """One second look at a doubtful "not addressed", and one correction of bad quotations."""

    name = "Student"
    corrections = 1
    may_loop = True

    def __init__(self, context: TurnContext, task: Find, request: Request) -> None:
        model, essay, config = context
        super().__init__(model, essay.trace, request)
        self.keyed = _without_assignment(request, config)
        self._essay, self._index, self._task = essay, essay.index, task
        self._looked_again = False
        self._quoted: tuple[str, ...] = ()  # truly, in a reply that was sent back

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        mended = self._mended(text)
        if _finds_nothing(mended, self._index):
            return await self._nothing(text)
        if invented := [each.text for each in self._index.quotations(mended) if not each.found]:
            self._quoted = self._index.true_quotes(mended)[:_QUOTES_KEPT]
            listed = shortened(defuse(", ".join(map(in_quotes, invented))), 120)
            raise AskAgain(f"These words are not in the essay: {listed}. {await self._offer(text)}")
        if answer := await self._backed(mended):
            return self._accepted(text, answer, "The essay's own words were put in.")
        raise AskAgain(f"Your answer quotes nothing. {await self._offer(text)}")

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        mended = self._mended(text)
        kept = self._index.without_invented(mended)
        if self._index.true_quotes(kept):
            return self._accepted(text, kept, "Sentences with false quotations were removed.")
        reason = (
            f"The Student's answer to Q{self._task.number} held no true quotation, "
            "so passages from the built-in search stand in for it."
        )
        question = self._task.question
        found = answer_with(await self._essay.with_analysis(lambda it: it.passages(question)))
        step = Step(self.name, "harness", found, reason)
        return Outcome(found, flags={"unverified": reason}, steps=(step,))

    async def _nothing(self, text: str) -> Outcome:
        """Once corrected, a small model gives up on a point that it had found."""
        if self._quoted:
            kept = answer_with(self._quoted)
            return self._accepted(text, kept, "Its earlier, true quotations were kept.")
        question = self._task.question
        match = await self._essay.with_analysis(lambda it: it.clear_match(question))
        if match and not self._looked_again:
            self._looked_again, self.corrections = True, self.corrections + 1
            raise AskAgain(
                f"Look again at this passage: {_shown(match)} "
                "If it answers the question, quote it. If not, keep your answer."
            )
        return Outcome(answer_with([]))

    async def _backed(self, answer: str) -> str | None:
        """The answer if it quotes the essay; else the passage that it repeats or rewords."""
        if self._index.true_quotes(answer):
            return answer
        if _denies(answer, self._index):
            return None
        passage = self._index.nearest(answer.rpartition(":")[2])
        passage = passage or await self._essay.with_analysis(lambda it: _reworded(answer, it))
        return answer_with([passage]) if passage else None

    def _mended(self, text: str) -> str:
        return self._index.mended(text, f"{self._task.asked} {NOT_ADDRESSED}")

    def _accepted(self, written: str, answer: str, change: str) -> Outcome:
        steps = () if answer == written else (Step(self.name, "harness", answer, change),)
        return Outcome(defuse(answer).strip(), steps=steps)

    async def _offer(self, text: str) -> str:
        """Told only to quote or give up, a model that had found the point gives up.

        One that had not will quote whatever it is offered.
        """
        if _denies(text, self._index):
            return (
                "If the essay does answer the question, give its exact words in double quotes. "
                f"If not, say only: {NOT_ADDRESSED}"
            )
        found = await self._essay.with_analysis(lambda analysis: analysis.search(text, 1))
        nearest = "".join(_shown(each.text) for each in found)
        return (
            f"The nearest sentence is: {nearest} Answer again, with the essay's exact words in "
            f"double quotes. Only if no sentence answers the question, say: {NOT_ADDRESSED}"
        )


class LongEssayGuard(StudentGuard):
    """Starts from the passages found for the question, with tools to find more."""

    def __init__(self, context: TurnContext, task: Find, lookups: Lookups) -> None:
        super().__init__(context, task, lookups.invitation())
        # What the tools return is not in the request, so the whole essay is in the key.
        self.keyed = _without_assignment(lookups.bare, context.config)
        self.extra_cache_key = (digest(context.essay.text), self.model.context_tokens)
        self._lookups, self._has_replied = lookups, False

    async def call(self, request: Request) -> Completion:
        if self._has_replied:
            return await super().call(request)
        return await self._lookups.answer(request)

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        self.request, self._has_replied = self._lookups.with_all_seen(), True
        return await super().check(text, tokens)


class DraftingGuard(Guard):
    """Takes whatever `--one-pass` gives, since each answer is checked in its own turn."""

    name = "Student"

    def __init__(self, context: TurnContext) -> None:
        model, essay, config = context
        request, hint = (
            one_pass_request(config, essay.text),
            _COPY_ALL if model.hint == "copy" else "",
        )
        super().__init__(model, essay.trace, replace(request, hint=hint))
        self.keyed = _without_assignment(request, config)

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        return Outcome(text)


async def draft_answers(context: TurnContext) -> dict[int, str]:
    """With `--one-pass`, one call drafts them all. Only a missing or faulty one is asked again."""
    if not _fits_one_pass(context.config, context.essay.text):
        return {}
    try:
        outcome = await DraftingGuard(context).run_turn()
    except BrokenReply:  # a model that runs on may still manage one at a time
        return {}
    return _numbered_answers(outcome.text, context.config.rubric.questions)


def _shown(passage: str) -> str:
    return in_quotes(shortened(defuse(passage), 120))


def _finds_nothing(answer: str, index: EssayIndex) -> bool:
    """An answer that opens or closes by saying so means it, whatever it quotes in between."""
    if _OPENS_WITH_NOTHING.match(answer) or _ENDS_WITH_NOTHING.search(answer):
        return True
    return bool(_ONLY_NOTHING.match(answer)) and not index.quotations(answer)


def _denies(answer: str, index: EssayIndex) -> bool:
    """Whether it says, among other things, that the essay lacks something, and quotes nothing."""
    return bool(_DENIAL.search(answer)) and not index.true_quotes(answer)


def _reworded(answer: str, analysis: Analysis) -> str | None:
    """The essay's sentence that the answer only puts in other words, if there is one."""
    for sentence in analysis.search(answer, 1):
        said, meant = load_encoder().encode([answer, sentence.text])
        if said @ meant >= _PARAPHRASE:
            return sentence.text
    return None


def _numbered_answers(reply: str, questions: Sequence[Question]) -> dict[int, str]:
    """From lines that start "Q1:". A question that is repeated before its answer is left out."""
    _, *parts = _NUMBERED.split(reply)
    asked, answers = {fold(each.text) for each in questions}, dict[int, str]()
    for number, text in zip(parts[::2], parts[1::2], strict=True):
        lines = [line for line in text.splitlines() if fold(line) not in asked]
        if answer := "\n".join(lines).strip():
            answers.setdefault(int(number), answer)
    return answers
