"""A small local model's verdict, asked for piece by piece and put together by the harness.

Asked for a whole block, such a model copies the worked example and writes one score for everything.
Here it meets one dimension at a time, with that dimension's evidence. The requests share their
opening words, so the model reads those once and its cache serves the rest.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from grader.domain.grade import DimensionScore, Verdict
from grader.domain.rubric import Dimension
from grader.engines.engine import Reply, Trace
from grader.engines.grammars import STOPS, digit_grammar, sentence_grammar
from grader.engines.odds import expected, numbers
from grader.engines.tasks import Evaluate, Odds, Outcome
from grader.engines.wording import format_verdict
from grader.errors import EssayError
from grader.models.calls import CallOptions, Token
from grader.text.display import number, one_line
from grader.text.quotes import EssayIndex

_SENTENCE_TOKENS = 70

# Given a message and the opening of its reply, the model writes the rest.
Complete = Callable[[str, str, CallOptions], Awaitable[Reply]]


class Piecemeal:
    def __init__(self, task: Evaluate, complete: Complete, trace: Trace) -> None:
        self._task, self._rubric = task, task.rows
        self._complete, self._trace = complete, trace
        self._index = EssayIndex(task.analysis.text)

    async def verdict(self) -> Outcome:
        dimensions = self._rubric.dimensions
        # Dimensions that share their evidence go one after another, while the cache holds it.
        in_turn = sorted(dimensions, key=self._rubric.evidence_for)
        scored = {each.id: await self._score(each) for each in in_turn}
        scores = {each.id: scored[each.id] for each in dimensions}
        verdict = await self._summed_up(scores)
        return Outcome(format_verdict(verdict, self._rubric), verdict=verdict)

    async def _score(self, dimension: Dimension) -> DimensionScore:
        answers = [self._task.answers[n - 1] for n in self._rubric.evidence_for(dimension)]
        # A point that is not addressed earns nothing, though a small model would credit it.
        if dimension.judge_from == "answers" and not any(each.addressed for each in answers):
            return DimensionScore(dimension.bottom, "Not addressed in the essay.", judged="read")
        score, spread = expected(await self._odds(dimension))
        reason = await self._reason(dimension, score)
        return DimensionScore(score, reason, spread=spread, judged="read")

    async def _ask(
        self, dimension: Dimension, question: str, opening: str, options: CallOptions
    ) -> Reply:
        parts = (self._task.evidence[dimension.id], self._task.review, _heading(dimension))
        message = "\n\n".join(filter(None, parts)) + f"\n{question}"
        return await self._complete(message, opening, options)

    async def _odds(self, dimension: Dimension) -> Odds:
        scale = _digit_scale(dimension)
        low, high = min(scale), max(scale)
        question = f"Score it from {low} (worst) to {high} (best)."
        # Left to open its own reply, the model's first token says nothing about the essay.
        opening = f"{dimension.name} score: "
        options = CallOptions(reply_tokens=1, grammar=digit_grammar(low, high), probabilities=True)
        odds = _digit_odds((await self._ask(dimension, question, opening, options)).tokens, scale)
        if not odds:
            raise EssayError(
                f"The Evaluator gave no score for {dimension.name}. Choose another model."
            )
        chances = ", ".join(f"{number(level)}: {chance:.0%}" for level, chance in sorted(odds))
        said = f"{opening}{number(expected(odds)[0])}"
        self._trace.note("Evaluator", "accepted", said, f"From {chances}.")
        return odds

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
        sentence = one_line(opening + (reply.content or ""))
        self._trace.note("Evaluator", "accepted", sentence)
        sentence = sentence if sentence[-1] in STOPS else _closed(sentence)
        # The grammar must allow apostrophes, and a model may quote with them.
        return self._index.checked(sentence, _heading(dimension))


def _digit_odds(tokens: Sequence[Token], scale: Mapping[int, float]) -> Odds:
    """The odds of a one-token reply, on the scale that its digits stand for."""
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
