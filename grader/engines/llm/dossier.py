"""What the Evaluator and the Reviewer are shown, made to fit their context."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.domain.essay import digest
from grader.domain.grade import Answer, Role
from grader.domain.rubric import Dimension, Level, Rubric
from grader.engines.llm.prompts import Prompt, PromptConfig
from grader.engines.llm.voice import voice
from grader.engines.tasks import OpenEssay
from grader.engines.wording import NOT_ADDRESSED, defuse
from grader.errors import EssayError
from grader.text.display import number, one_line
from grader.text.quotes import in_quotes
from grader.text.tokens import shortened, tokens_in

_ANCHORS_SHOWN = 3
_CORRECTION_TOKENS = 260  # the reminder, the labels, and a reason for sending a reply back
_LEAST_ANSWER_TOKENS, _USUAL_ANSWER_TOKENS = 25, 220
_ASSIGNMENT_TOKENS = 400
_LEAST_SOURCE_TOKENS, _MOST_SOURCE_TOKENS = 100, 6000  # a set novel is not paid for with each essay
_SEARCHED = (
    "A search chose the Student's passages, and it can miss. Where the essay answers a question "
    "better than they do, credit the essay, and quote it in your reason. In a dimension that is "
    "judged from questions, credit only what answers them."
)
# About forty words; in a script without spaces, a run of characters.
_PIECE = re.compile(r"\S{31,120}|\S{1,30}(?:\s+\S{1,30}){0,39}")


@dataclass(frozen=True)
class Dossier:
    evidence: str
    cut: str | None  # what had to be left out
    by_dimension: dict[str, str]  # the part of the evidence that each one rests on


def verdict_tokens(config: PromptConfig) -> int:
    return min(1100 + 150 * len(config.rows.dimensions), config.context_tokens["Evaluator"] // 6)


def describe_dimension(dimension: Dimension, rubric: Rubric) -> str:
    asked = [f"Q{n}" for n in rubric.question_numbers(dimension)]
    basis = "the essay itself" if dimension.judge_from == "essay" else ", ".join(asked) or "all"
    heading = (
        f"{dimension.id}: {dimension.name} (weight {rubric.share(dimension):.0%}; "
        f"{number(dimension.bottom)} to {number(dimension.top)}; from {basis}). "
        + one_line(dimension.description)
    )
    levels = [_describe_level(each) for each in dimension.levels if each.descriptor or each.name]
    wanted = [f"Full marks for saying this, in any wording: {each}" for each in dimension.points]
    return "\n".join([heading.strip(), *wanted, *levels])


def _describe_level(level: Level) -> str:
    points = "-".join(number(each) for each in (level.low, level.score) if each is not None)
    return one_line(f"{points}: {f'{level.name}.' if level.name else ''} {level.descriptor}")


def writer(rubric: Rubric) -> str:
    if rubric.grade_level == "university":
        return "a university student"
    if rubric.grade_level is None:
        return "a student of the age that the essay suggests"
    return f"a student in grade {rubric.grade_level}, aged about {int(rubric.grade_level) + 5}"


def assignment(config: PromptConfig) -> str:
    """For the Student, to go before the essay."""
    tokens = min(_ASSIGNMENT_TOKENS, config.context_tokens["Student"] // 20)
    topic = shortened(defuse(config.rubric.topic), tokens)
    return topic and config.prompts["Student"].section("assignment", topic) + "\n\n"


def sources(prompt: Prompt, rubric: Rubric, tokens: int) -> list[str]:
    """The assigned readings, as far as they fit."""
    share = min(tokens, _MOST_SOURCE_TOKENS) // max(len(rubric.sources), 1) - 40
    return [
        prompt.section(
            "source",
            f"Given to the class; [...] marks a cut:\n{excerpts(defuse(each.text), share)}",
        )
        for each in rubric.sources
        if share >= _LEAST_SOURCE_TOKENS
    ]


def describe_rubric(rubric: Rubric) -> str:
    parts = [f"Assignment: {one_line(rubric.topic or rubric.title)}", f"Writer: {writer(rubric)}"]
    for criterion in rubric.criteria:
        examples = f" For example: {'; '.join(criterion.examples)}" if criterion.examples else ""
        parts.append(f"Look for ({criterion.name}): {'; '.join(criterion.look_for)}{examples}")
    parts += [describe_dimension(dimension, rubric) for dimension in rubric.dimensions]
    return "\n".join(parts)


def quotable(rubric: Rubric) -> str:
    """What a marker may quote besides the essay."""
    questions = (each.text for each in rubric.questions)
    given = (each.text for each in rubric.sources)
    return " ".join([describe_rubric(rubric), *questions, NOT_ADDRESSED, *given])


def standard(config: PromptConfig, role: Role, essay: str) -> str:
    """The same for every essay, so it goes first, where a provider can cache it."""
    prompt, room = config.prompts[role], _room(config)
    rubric = prompt.section("rubric", describe_rubric(config.rows))
    marked = [*_anchors(config, prompt, essay), *voice(prompt, config.comments, room // 12)]
    # The writer's own words have first call on the room.
    room -= sum(map(tokens_in, [rubric, *marked, essay if _needs_essay(config) else ""]))
    room -= _USUAL_ANSWER_TOKENS * (len(config.rows.questions) + 1)
    return "\n\n".join([rubric, *sources(prompt, config.rows, room), *marked])


def _needs_essay(config: PromptConfig) -> bool:
    return config.searched or any(each.judge_from == "essay" for each in config.rows.dimensions)


def system_prompt(config: PromptConfig, role: Role, essay: str) -> str:
    return f"{config.prompts[role].instructions}\n\n{standard(config, role, essay)}"


async def dossier_for(
    config: PromptConfig, role: Role, essay: OpenEssay, answers: Sequence[Answer]
) -> Dossier:
    """It waits for the essay to be read only where there are sources to have copied from."""
    sentences = (await essay.analysis).sentences if config.rubric.sources else ()
    copied = [each.text for each in sentences if each.copied]
    return compile_dossier(config, role, essay.text, answers, copied)


def compile_dossier(
    config: PromptConfig,
    role: Role,
    essay: str,
    answers: Sequence[Answer],
    copied: Sequence[str] = (),
) -> Dossier:
    section, rubric = config.prompts[role].section, config.rows
    room = _room(config) - tokens_in(standard(config, role, essay))
    room -= sum(tokens_in(each.question) + 10 for each in answers)
    note = _copied_note(config.prompts[role], copied, room // 6)
    note = f"{note}\n\n{_SEARCHED}".strip() if config.searched else note
    room -= tokens_in(note)
    essay = defuse(essay) if _needs_essay(config) else ""
    texts = _fit_answers(
        [one_line(a.text) for a in answers], room - min(tokens_in(essay), room // 2)
    )
    shown = excerpts(essay, room - sum(map(tokens_in, texts)))

    def evidence(asked: Iterable[int]) -> str:
        exchange = "\n".join(
            f"Q{n}. {one_line(answers[n - 1].question)}\nStudent: {texts[n - 1]}" for n in asked
        )
        parts = (("essay", shown), ("examination", exchange))
        return "\n\n".join(filter(None, [*(section(*part) for part in parts if part[1]), note]))

    cut = None
    if shown != essay:
        cut = f"the Evaluator read excerpts, {len(shown) / len(essay):.0%} of the essay"
    elif texts != [one_line(answer.text) for answer in answers]:
        cut = "the Evaluator read only the start of the longest answers"
    by_dimension = {each.id: evidence(rubric.evidence_for(each)) for each in rubric.dimensions}
    return Dossier(evidence(range(1, len(answers) + 1)), cut, by_dimension)


def _room(config: PromptConfig) -> int:
    """The Reviewer must see what the Evaluator saw, so the tighter context sizes both."""
    markers = [role for role in config.context_tokens if role in ("Evaluator", "Reviewer")]
    contexts = {role: config.context_tokens[role] for role in markers}
    verdict = min(verdict_tokens(config), *(tokens // 6 for tokens in contexts.values()))
    prompts = {role: prompt for role, prompt in config.prompts.items() if role in markers}
    tightest = min(contexts[role] - tokens_in(each.instructions) for role, each in prompts.items())
    return tightest - verdict * (1 + len(markers)) // 2 - _CORRECTION_TOKENS


def _fit_answers(texts: list[str], room: int) -> list[str]:
    """Shorten the longest answers, and leave the rest whole."""
    sizes = sorted(map(tokens_in, texts))
    for position, size in enumerate(sizes):
        limit = room // (len(sizes) - position)
        if size > limit:
            if limit < _LEAST_ANSWER_TOKENS:
                raise EssayError(
                    "The rubric leaves no room for the answers in the Evaluator's context. "
                    "Raise --context-tokens, or choose a model with a larger context."
                )
            return [shortened(text, limit) for text in texts]
        room -= size
    return texts


def excerpts(text: str, tokens: int) -> str:
    """The text if it fits; else evenly spaced passages, its opening and its close among them."""
    if not text or tokens_in(text) <= tokens:
        return text
    pieces = _PIECE.findall(text)
    most = min(len(pieces), len(pieces) * max(tokens, 0) // tokens_in(text) + 1)
    for wanted in range(most, 1, -1):
        chosen = [pieces[round(n * (len(pieces) - 1) / (wanted - 1))] for n in range(wanted)]
        if tokens_in(joined := " [...] ".join(chosen)) <= tokens:
            return joined
    return shortened(text, tokens)


def _anchors(config: PromptConfig, prompt: Prompt, essay: str) -> list[str]:
    others = [anchor for anchor in config.anchors if anchor.digest != digest(essay)]
    if len(others) > _ANCHORS_SHOWN:
        halfway = (others[0].score + others[-1].score) / 2
        middle = min(others[1:-1], key=lambda each: abs(each.score - halfway))
        others = [others[0], middle, others[-1]]
    share = min(1000, _room(config) // 12)
    return [
        prompt.section(
            "marked example",
            f"Another essay, which the teacher marked {number(anchor.score)} out of "
            f"{number(config.rubric.out_of)}. Never quote or mention it:\n"
            + excerpts(defuse(anchor.text), share),
        )
        for anchor in others
    ]


def _copied_note(prompt: Prompt, copied: Sequence[str], tokens: int) -> str:
    if not copied:
        return ""
    listed = "\n".join(in_quotes(shortened(defuse(sentence), 30)) for sentence in copied)
    return prompt.section(
        "copied",
        f"{len(copied)} of the essay's sentences are copied from the assigned reading or template. "
        f"They earn nothing by themselves:\n{shortened(listed, tokens)}",
    )
