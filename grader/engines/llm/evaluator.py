"""A language model as the Evaluator. Code checks its block, and reads what each reason cites."""

import re
from dataclasses import replace

from grader.domain.essay import digest
from grader.domain.grade import DimensionScore, Step, Verdict
from grader.domain.rubric import Dimension, Level
from grader.engines.llm.client import Request
from grader.engines.llm.dossier import Dossier, quotable, system_prompt, verdict_tokens
from grader.engines.llm.guard import AskAgain, Guard, Outcome, TurnContext
from grader.engines.llm.notes import NoteLine, notes_and_steps, read_lines
from grader.engines.llm.per_dimension import PerDimensionScorer
from grader.engines.llm.probability import weighed, written_distributions
from grader.engines.llm.prompts import PromptConfig
from grader.engines.llm.verdict import (
    BadVerdict,
    blank_block,
    notes_part,
    parse_verdict,
    verdict_schema,
)
from grader.engines.llm.voice import borrows
from grader.engines.tasks import Evaluate, Evaluation
from grader.engines.wording import defuse, format_verdict
from grader.errors import EssayError
from grader.models.calls import CallOptions, Token
from grader.text.display import count, number
from grader.text.quotes import fold
from grader.text.tokens import shortened

_LONG = 25  # letters: too many to match the prompt by chance
_CITATION = re.compile(r"\bQ(\d{1,3})(?:\s*[-–]\s*Q?(\d{1,3}))?\b")


def evaluator_request(config: PromptConfig, essay: str, dossier: Dossier) -> Request:
    ids = ", ".join(dimension.id for dimension in config.rows.dimensions)
    reminder = config.prompts["Evaluator"].reminder(ids=ids, out_of=number(config.rubric.out_of))
    options = CallOptions(verdict_tokens(config), probabilities=True)
    system = system_prompt(config, "Evaluator", essay)
    return Request(system, (f"{dossier.evidence}\n\n{reminder}",), options)


class EvaluatorGuard(Guard):
    name = "Evaluator"

    def __init__(self, context: TurnContext, task: Evaluate, dossier: Dossier) -> None:
        model, essay, config = context
        request, self._review = evaluator_request(config, essay.text, dossier), ""
        if task.reviews:
            feedback = shortened(defuse(task.reviews[-1]), request.options.reply_tokens // 2)
            self._review = f"Review {len(task.reviews)}, from a second marker: {feedback}"
            reason = f"{self._review}\nGive the block anew."
            request = request.sent_back(task.reviewed, reason, model.context_tokens)
        super().__init__(model, essay.trace, request)
        self._context, self._config, self._task, self._dossier = context, config, task, dossier
        self._index, self._rubric, self.corrections = essay.index, task.rows, config.max_revisions
        self._sent_back, self._quotable = 0, quotable(task.rows)
        # A rewritten essay is judged anew, even if the answers happen to be the same.
        self.extra_cache_key = (digest(essay.text),)

    async def converse(self) -> Outcome:
        if not self.model.uses_grammars:
            return await super().converse()
        system, evidence = self.request.system, self._dossier.by_dimension
        scorer = PerDimensionScorer(self._context, self._task, system, evidence, self._review)
        verdict = await scorer.verdict()
        self.note("accepted", text := format_verdict(verdict, self._rubric))
        return Outcome(text, verdict=verdict)

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        try:
            verdict = self._parse(text)
        except BadVerdict as error:
            raise self._correction(error) from error
        if not (levels := written_distributions(tokens, verdict, self._rubric)):
            return Outcome(text)
        expected = weighed(verdict, levels).dimensions
        scores = ", ".join(f"{key} {number(expected[key].score)}" for key in levels)
        step = Step(self.name, "harness", scores, "Expected levels, from token probabilities.")
        return Outcome(text, odds=levels, steps=(step,))

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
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

    def evaluation(self, outcome: Outcome) -> Evaluation:
        verdict = outcome.verdict or self._read(outcome)
        text = outcome.text if outcome.verdict else self._as_checked(outcome.text, verdict)
        # A search may have given the Student the wrong passage.
        verdict = self._task.with_evidence(verdict, prefer_own_quotes=self._config.searched)
        verdict = verdict if outcome.verdict else self._with_notes(verdict, outcome.text)
        flags = outcome.flags
        if self._dossier.cut and verdict.was_read:
            reason = f"To fit {self.model.context_tokens:,} tokens, {self._dossier.cut}."
            flags = {"excerpted": reason} | flags
        return Evaluation(text, verdict, flags)

    def _as_checked(self, text: str, verdict: Verdict) -> str:
        """The teacher reads the transcript too, so only the trace keeps a false quotation."""
        if (checked := self._checked(text)) == text.strip():
            return text
        return format_verdict(verdict, self._rubric) if verdict.dimensions else checked

    def _checked(self, remark: str, *, advises: bool = False) -> str:
        """Less any sentence that misquotes this essay, or that has another student's words."""
        remark = self._index.checked(remark, self._quotable, advises=advises)
        known = f"{self._index.text} {self._quotable}"
        theirs = [each.text for each in self._config.anchors]
        return self._index.without(remark, lambda a, b: borrows(remark[a:b], theirs, known))

    def _with_notes(self, verdict: Verdict, text: str) -> Verdict:
        lines = []
        for line in read_lines(notes_part(text), self._config.rubric, self._index):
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
        reads_essay = dimension.judge_from == "essay" or self._config.searched
        quotes = self._index.true_quotes(reason) if reads_essay else ()
        return replace(found, reason=reason, questions=cited, quotes=quotes, judged="read")

    def _unless_copied(self, remark: str, *untrue: str) -> str:
        """A small model may fill a line from the worked example, or from another level."""
        said = fold(_CITATION.sub("", remark))
        example = self._config.prompts["Evaluator"].instructions
        is_copied = said in map(fold, untrue) or (len(said) > _LONG and said in fold(example))
        return "" if is_copied else remark


def _suits(line: NoteLine, verdict: Verdict) -> bool:
    """A row that was not scored gets no note, and one with full marks no advice."""
    if line.dimension is None or line.dimension.id not in verdict.dimensions:
        return False
    return line.kind != "advice" or verdict.dimensions[line.dimension.id].score < line.dimension.top


def _is_far(level: Level, score: float) -> bool:
    low = level.score if level.low is None else level.low
    return not low - 1 < score < level.score + 1
