"""A small model's verdict, asked for one dimension at a time and put together by code.

Asked for a whole block, such a model copies the worked example and writes one score for everything.
Here it meets one dimension at a time, with that dimension's evidence. The requests share their
opening words, so the model reads those once and its cache serves the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.domain.grade import DimensionScore, Verdict
from grader.domain.rubric import Dimension
from grader.engines.llm.client import Request
from grader.engines.llm.grammars import STOPS, digit_grammar, sentence_grammar
from grader.engines.llm.guard import TurnContext
from grader.engines.llm.probability import Distribution, expected, numbers
from grader.engines.tasks import Evaluate
from grader.errors import EssayError
from grader.models.calls import CallOptions, Completion, Token
from grader.text.display import number, one_line

_SENTENCE_TOKENS = 70


class PerDimensionScorer:
    def __init__(
        self,
        context: TurnContext,
        task: Evaluate,
        system: str,
        evidence: dict[str, str],
        review: str,
    ) -> None:
        """`evidence` is what each dimension rests on, and `review` why a verdict was sent back."""
        self._model, self._trace, self._index = (
            context.model,
            context.essay.trace,
            context.essay.index,
        )
        self._task, self._rubric = task, task.rows
        self._system, self._evidence, self._review = system, evidence, review

    async def verdict(self) -> Verdict:
        dimensions = self._rubric.dimensions
        # Dimensions that share their evidence go one after another, while the cache holds it.
        in_turn = sorted(dimensions, key=self._rubric.evidence_for)
        scored = {each.id: await self._score(each) for each in in_turn}
        return await self._summed_up({each.id: scored[each.id] for each in dimensions})

    async def _score(self, dimension: Dimension) -> DimensionScore:
        answers = [self._task.answers[n - 1] for n in self._rubric.evidence_for(dimension)]
        # A point that is not addressed earns nothing, though a small model would credit it.
        if dimension.judge_from == "answers" and not any(each.addressed for each in answers):
            return DimensionScore(dimension.bottom, "Not addressed in the essay.", judged="read")
        score, spread = expected(await self._distribution(dimension))
        reason = await self._reason(dimension, score)
        return DimensionScore(score, reason, spread=spread, judged="read")

    async def _ask(
        self, dimension: Dimension, question: str, opening: str, options: CallOptions
    ) -> Completion:
        """The model continues the opening of its reply."""
        parts = (self._evidence[dimension.id], self._review, _heading(dimension))
        message = "\n\n".join(filter(None, parts)) + f"\n{question}"
        return await self._model.call(
            Request(self._system, (message, opening), options), self._trace
        )

    async def _distribution(self, dimension: Dimension) -> Distribution:
        scale = _digit_scale(dimension)
        low, high = min(scale), max(scale)
        question = f"Score it from {low} (worst) to {high} (best)."
        # Left to open its own reply, the model's first token says nothing about the essay.
        opening = f"{dimension.name} score: "
        options = CallOptions(reply_tokens=1, grammar=digit_grammar(low, high), probabilities=True)
        levels = _digit_distribution(
            (await self._ask(dimension, question, opening, options)).tokens, scale
        )
        if not levels:
            raise EssayError(
                f"The Evaluator gave no score for {dimension.name}. Choose another model."
            )
        chances = ", ".join(f"{number(level)}: {chance:.0%}" for level, chance in sorted(levels))
        said = f"{opening}{number(expected(levels)[0])}"
        self._trace.note("Evaluator", "accepted", said, f"From {chances}.")
        return levels

    async def _reason(self, dimension: Dimension, score: float) -> str:
        # Told the number, the model repeats it, and calibration may change it later.
        share = (score - dimension.bottom) / (dimension.top - dimension.bottom)
        rating = "weak" if share < 0.4 else "fair" if share < 0.7 else "strong"
        question = f"The essay is {rating} in this. Say why, in a few words."
        return await self._sentence(dimension, question, "The essay")

    async def _summed_up(self, scores: dict[str, DimensionScore]) -> Verdict:
        ranked = sorted(self._rubric.dimensions, key=lambda each: scores[each.id].score / each.top)
        weakest, strongest = ranked[0], ranked[-1]
        question = "Tell the writer one way to do this better, in a few words."
        advice = await self._sentence(weakest, question, "Next time, try to")
        verdict = Verdict("", scores | {weakest.id: replace(scores[weakest.id], advice=advice)})
        if scores[weakest.id].score / weakest.top == scores[strongest.id].score / strongest.top:
            return verdict
        ranking = f"You score highest on {strongest.name}, and lowest on {weakest.name}."
        return replace(verdict, ranking=ranking)

    async def _sentence(self, dimension: Dimension, question: str, opening: str) -> str:
        options = CallOptions(reply_tokens=_SENTENCE_TOKENS, grammar=sentence_grammar())
        reply = await self._ask(dimension, question, opening, options)
        sentence = one_line(opening + (reply.response.content or ""))
        self._trace.note("Evaluator", "accepted", sentence)
        sentence = sentence if sentence[-1] in STOPS else _closed(sentence)
        # The grammar must allow apostrophes, and a model may quote with them.
        return self._index.checked(sentence, _heading(dimension))


def _digit_distribution(tokens: Sequence[Token], scale: Mapping[int, float]) -> Distribution:
    """Of a one-token reply, on the scale that its digits stand for."""
    chances: dict[float, float] = {}
    for digit, chance in numbers(tokens[0]) if tokens else []:
        if digit in scale and chance > 0:
            level = scale[int(digit)]
            chances[level] = chances.get(level, 0) + chance
    return tuple((level, chance / sum(chances.values())) for level, chance in chances.items())


def _digit_scale(dimension: Dimension) -> dict[int, float]:
    """What each digit stands for: the dimension's own levels, where they are single digits."""
    bottom, top = float(dimension.bottom), float(dimension.top)
    if top <= 9 and bottom.is_integer() and top.is_integer():
        return {digit: float(digit) for digit in range(int(bottom), int(top) + 1)}
    return {digit: bottom + (top - bottom) * (digit - 1) / 4 for digit in range(1, 6)}


def _heading(dimension: Dimension) -> str:
    return one_line(
        ": ".join(filter(None, (dimension.name, dimension.description, *dimension.points)))
    )


def _closed(sentence: str) -> str:
    """A sentence that ran out of room ends at its last whole clause, or shows that it is cut."""
    clauses, comma, _ = sentence.rpartition(", ")
    return f"{clauses}." if comma and len(clauses) > len(sentence) / 2 else f"{sentence}…"
