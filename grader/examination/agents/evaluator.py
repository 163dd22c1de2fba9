"""The Evaluator gives the verdict block; code checks it and finds the words behind it."""

import re
from dataclasses import replace

from ag2 import Agent, Context
from ag2.events import BaseEvent

from grader.analysis.analyser import Analysis
from grader.domain.essay import digest
from grader.domain.grade import DimensionScore, Step, Verdict
from grader.domain.rubric import Dimension, Level
from grader.domain.scheme import added_up
from grader.engines.engine import Engine, Trace
from grader.engines.request import Request
from grader.engines.tasks import Evaluate, Outcome
from grader.engines.wording import defuse, format_verdict
from grader.errors import EssayError
from grader.examination.channel import Post, View, answers_in, shown, spoken_aloud
from grader.examination.dossier import (
    Dossier,
    compile_dossier,
    copied_in,
    quotable,
    system_prompt,
    verdict_tokens,
)
from grader.examination.guard import AskAgain, Guard, guarded_agent
from grader.examination.panel import Panel
from grader.examination.probability import weighed, written_odds
from grader.examination.remarks import Line, notes_and_steps, read_lines
from grader.examination.verdict import (
    BadVerdict,
    blank_block,
    notes_part,
    parse_verdict,
    verdict_schema,
)
from grader.examination.voice import borrows
from grader.models.calls import CallOptions, Token
from grader.text.display import count, number
from grader.text.quotes import EssayIndex, fold
from grader.text.tokens import shortened

VIEW = View("examination", spoken_aloud)

_LONG = 25  # letters: too many to match the prompt by chance
_CITATION = re.compile(r"\bQ(\d{1,3})(?:\s*[-–]\s*Q?(\d{1,3}))?\b")


def agent(
    engine: Engine, trace: Trace, panel: Panel, analysis: Analysis, index: EssayIndex
) -> Agent[str]:
    prompt = system_prompt(panel, "Evaluator", analysis.text)
    return guarded_agent(EvaluatorGuard, prompt, engine, trace, panel, analysis, index)


def evaluator_request(panel: Panel, system: str, dossier: Dossier) -> Request:
    ids = ", ".join(dimension.id for dimension in panel.rows.dimensions)
    reminder = panel.prompts["Evaluator"].reminder(ids=ids, out_of=number(panel.rubric.out_of))
    options = CallOptions(verdict_tokens(panel), probabilities=True)
    return Request(system, (f"{dossier.evidence}\n\n{reminder}",), options)


class EvaluatorGuard(Guard):
    name = "Evaluator"

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._panel: Panel = context.dependencies[Panel]
        self._reading: Analysis = context.dependencies[Analysis]
        self._index: EssayIndex = context.dependencies[EssayIndex]
        self._rubric, self.corrections = self._panel.rows, self._panel.max_revisions
        self._sent_back, self._quotable = 0, quotable(self._rubric)
        self._seen = shown(event)
        self._answers = answers_in(self._seen, self._rubric)
        self._dossier = compile_dossier(
            self._panel, "Evaluator", self._reading.text, self._answers, copied_in(self._reading)
        )

    def request(self) -> Request:
        request, review = evaluator_request(self._panel, self.prompt, self._dossier), ""
        if reviews := [post.text for post in self._seen if post.speaker == "Reviewer"]:
            feedback = shortened(defuse(reviews[-1]), request.options.reply_tokens // 2)
            review = f"Review {len(reviews)}, from a second marker: {feedback}"
            reason = f"{review}\nGive the block anew."
            request = request.sent_back(self._seen[-2].text, reason, self.engine.context_tokens)
        task = Evaluate(
            self._reading, self._answers, self._rubric, self._dossier.by_dimension, review
        )
        return replace(request, task=task)

    def cache_key(self, first: Request) -> tuple[object, ...]:
        # A rewritten essay is judged anew, even if the answers happen to be the same.
        return (*super().cache_key(first), digest(self._reading.text))

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        try:
            verdict = self._parse(text)
        except BadVerdict as error:
            raise self._correction(error) from error
        if not (odds := written_odds(tokens, verdict, self._rubric)):
            return Outcome(text)
        expected = weighed(verdict, odds).dimensions
        scores = ", ".join(f"{key} {number(expected[key].score)}" for key in odds)
        step = Step(self.name, "harness", scores, "Expected levels, from token probabilities.")
        return Outcome(text, odds=odds, steps=(step,))

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        error = problem.__cause__
        if not isinstance(error, BadVerdict) or error.fallback is None:
            raise EssayError(
                f"The Evaluator gave no usable verdict after {count(self.corrections, 'revision')}."
                f" {error} Run the command again, or choose another model."
            )
        step = Step(self.name, "harness", text, error.doubt)
        return Outcome(text, flags={"unverified": error.doubt}, steps=(step,))

    def _correction(self, error: BadVerdict) -> AskAgain:
        """First the lines that are wanted; then a schema, which a server can hold the model to."""
        self._sent_back += 1
        problem = shortened(str(error), 150)
        # JSON has no total, so rows on another scale would pass there unnoticed.
        if self._sent_back == 1 or (error.fallback and error.fallback.dimensions):
            lines = blank_block(self._rubric)
            return AskAgain(f"{problem} Give the whole block again, in these very lines:\n{lines}")
        # Shown a number here, a small model gives it to every dimension.
        form = '{"summary": "...", "dimensions": {"ID": {"score": (its score), "reason": "..."}}}'
        wanted = f"{problem} Give your verdict as one JSON object instead: {form}"
        return AskAgain(wanted, verdict_schema(self._rubric))

    def result(self, outcome: Outcome) -> Post:
        verdict = outcome.verdict or self._read(outcome)
        text = outcome.text if outcome.verdict else self._as_checked(outcome.text, verdict)
        scores = {
            each.id: self._with_evidence(verdict.dimensions[each.id], each)
            for each in self._rubric.dimensions
            if each.id in verdict.dimensions
        }
        verdict = added_up(replace(verdict, dimensions=scores), self._panel.rubric)
        verdict = verdict if outcome.verdict else self._with_notes(verdict, outcome.text)
        flags = outcome.flags
        if self._dossier.cut and verdict.was_read:
            reason = f"To fit {self.engine.context_tokens:,} tokens, {self._dossier.cut}."
            flags = {"excerpted": reason} | flags
        return Post("Evaluator", text, verdict=verdict, flags=flags)

    def _as_checked(self, text: str, verdict: Verdict) -> str:
        """The teacher reads the transcript too, so only the trace keeps a false quotation."""
        if (checked := self._checked(text)) == text.strip():
            return text
        return format_verdict(verdict, self._rubric) if verdict.dimensions else checked

    def _checked(self, remark: str, *, advises: bool = False) -> str:
        """Less any sentence that misquotes this essay, or that has another student's words."""
        remark = self._index.checked(remark, self._quotable, advises=advises)
        known = f"{self._index.text} {self._quotable}"
        theirs = [each.text for each in self._panel.anchors]
        return self._index.without(remark, lambda a, b: borrows(remark[a:b], theirs, known))

    def _with_notes(self, verdict: Verdict, text: str) -> Verdict:
        lines = []
        for line in read_lines(notes_part(text), self._panel.rubric, self._index):
            said = [self._checked(each, advises=at > 0) for at, each in enumerate(line.remarks)]
            if all(said) and _suits(line, verdict):
                lines.append(replace(line, remarks=tuple(said)))
        notes, steps = notes_and_steps(lines, self._index)
        return replace(verdict, notes=tuple(notes), steps=tuple(steps))

    def _parse(self, text: str) -> Verdict:
        return parse_verdict(text, self._rubric, self._index.find)

    def _read(self, outcome: Outcome) -> Verdict:
        """A language model's block as data. What its reasons cite and quote is read only here."""
        try:
            verdict = weighed(self._parse(outcome.text), outcome.odds)
        except BadVerdict as error:
            if error.fallback is None:
                raise EssayError(f"{error} Run the command again with --fresh.") from error
            verdict = error.fallback
        scores = {
            each.id: self._read_row(verdict.dimensions[each.id], each)
            for each in self._rubric.dimensions
            if each.id in verdict.dimensions
        }
        summary = self._checked(self._unless_copied(verdict.summary))
        return replace(verdict, summary=summary, dimensions=scores)

    def _read_row(self, found: DimensionScore, dimension: Dimension) -> DimensionScore:
        spans = [(int(a), int(b or a)) for a, b in _CITATION.findall(found.reason)]
        cited = tuple(n for first, last in spans for n in range(first, last + 1))
        unearned = [each.descriptor for each in dimension.levels if _is_far(each, found.score)]
        reason = self._checked(self._unless_copied(found.reason, *unearned))
        reads_essay = dimension.judge_from == "essay" or self._panel.searched
        quotes = self._index.true_quotes(reason) if reads_essay else ()
        return replace(found, reason=reason, questions=cited, quotes=quotes, judged="read")

    def _unless_copied(self, remark: str, *untrue: str) -> str:
        """A small model may fill a line from the worked example, or from another level."""
        said = fold(_CITATION.sub("", remark))
        example = self._panel.prompts["Evaluator"].instructions
        is_copied = said in map(fold, untrue) or (len(said) > _LONG and said in fold(example))
        return "" if is_copied else remark

    def _with_evidence(self, found: DimensionScore, dimension: Dimension) -> DimensionScore:
        """Its own quotations, then those of the answers that it cites, or else rests on."""
        informing = self._rubric.question_numbers(dimension)
        questions = [n for n in informing if n in found.questions] or informing
        quotes = [passage for quote in found.quotes for passage in self._index.find(quote)]
        if not (quotes and self._panel.searched):  # the search may have had the wrong passage
            quotes += [quote for n in questions for quote in self._answers[n - 1].quotes]
        return replace(found, questions=tuple(questions), quotes=tuple(dict.fromkeys(quotes)))


def _suits(line: Line, verdict: Verdict) -> bool:
    """A row that was not scored gets no note, and one with full marks no advice."""
    if line.dimension is None or line.dimension.id not in verdict.dimensions:
        return False
    return line.kind != "advice" or verdict.dimensions[line.dimension.id].score < line.dimension.top


def _is_far(level: Level, score: float) -> bool:
    low = level.score if level.low is None else level.low
    return not low - 1 < score < level.score + 1
