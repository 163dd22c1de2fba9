"""Each row's kind, which decides who judges it. No model is loaded here.

One word is enough to choose a model of the writing or of the argument, but not to vouch for its
score: "Sensory details" is not evidence, nor "Code style" the style of an essay. So the whole name
must be understood, and a name that means different things in different subjects needs its
description too. Any other row is read for what it says, or is the teacher's.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.analysis.craft import telling_words
from grader.analysis.targets import (
    ARGUMENT,
    LANGUAGE,
    MECHANICS,
    PARTS,
    PLAIN_SHARE,
    STRAY_WORDS,
    TRAITS,
    WRITING,
    Part,
    Trait,
    any_of,
    description_of,
    targets_of,
)
from grader.domain.rubric import Dimension, Kind, Question, Rubric
from grader.rubric.questions import starter_question

_JOIN = re.compile(r"[,&/;+]|\b(?:and|or)\b")
_KNOWN = (*PARTS.values(), *TRAITS.values(), ARGUMENT)
# Words that leave the meaning of a name as it was.
_QUALIFIERS = any_of("""statements?, integrat\\w+, using, skills?, standard, english, academic,
    formal, written, writing, choices?, variety, varied, range, resource, control, command, text,
    textual, supporting, supports, develop\\w+, logical\\w*, body, construction, purpose, effect,
    impression, strength, effectiveness, appropriateness, directness, precis\\w+, correct\\w*,
    proper, minimal, minor, free, arguable, persuasive, balanced?, features, topic, acknowledg\\w+,
    addressing, views?, viewpoints?, perspectives?, fairness, critical, literary, selection, unity,
    progression, tone, communicat\\w+, documents, structurally, sound, typographical, rows?,
    criteri\\w+, score, points?, pts""")
# Under these a teacher may mean the parts of an argument, but as often means what is said.
_OPEN = any_of("""analy[sz]\\w+, commentary, explanation, explain\\w*, content, ideas?, details?,
    facts?, data, statistics, sources?, focus, balance""")
# These are about the prose, unless the description says otherwise.
_USUAL = any_of("""overall, holistic, development, argument\\w*, introduc\\w+, conclu\\w+, opening,
    ending, intro, lead, support, examples?, structure, order, style, clarity, language, writing""")
_ARGUING = any_of("""thesis, claims?, position, opinion, stance, argu\\w+, reason\\w*, evidence,
    examples?, quot\\w+, support\\w*, (?:main|central|controlling) (?:idea|point)s?, counter\\w+""")
_KNOWING = any_of("""(?:in)?accura\\w+, factual\\w*, correctly, knowledge\\w*, understanding,
    comprehension, mastery of (?:the )?\\w* ?(?:material|subject|content), concepts?, theor\\w+,
    historical\\w*, hypothes\\w+, findings, results, data, calculat\\w+, reflect(?:ion|ive),
    code""")
# Craft for which no raters' scores were to be had, so no model of it could be measured.
_UNMEASURED = any_of("""voice, tone, creativ\\w+, originality, imaginat\\w+, engag\\w+, audience,
    pac(?:e|ing), humou?r, flair, personality""")
_ASKS_FOR_A_FACT = re.compile(
    r"(?:does|do|did) (?:it|they|the \w+) (?:correctly )?"
    r"(?:say|state|mention|explain|note|identify|recogni[sz]e|point out|show) that (.+?)\??",
    re.IGNORECASE,
)
_STYLE: tuple[Trait, ...] = ("syntax", "vocabulary")
_AN_ARGUMENT: tuple[Part, ...] = ("thesis", "reasons", "evidence")


@dataclass(frozen=True)
class RowKind:
    kind: Kind
    traits: tuple[Trait, ...] = ()  # of the writing; none where no model of it was measured
    parts: tuple[Part, ...] = ()  # of the argument, that its name asks for
    questions: tuple[int, ...] = ()  # the places of those that may count for it

    @property
    def has_builtin_judge(self) -> bool:
        return bool(self.traits) or self.kind in ("argument", "content")


@lru_cache(maxsize=32)
def kinds_of(rubric: Rubric) -> dict[str, RowKind]:
    return {each.id: _row_kind(rubric, each) for each in rubric.dimensions}


def needs_reader(rubric: Rubric) -> bool:
    return any(each.kind == "content" for each in kinds_of(rubric).values())


def is_read(rubric: Rubric, question: Question) -> bool:
    """Whether the reader answers it, and not the model of an argument's parts."""
    rows = [each for each in kinds_of(rubric).values() if each.kind == "content"]
    asked = [rubric.questions[at] for each in rows for at in each.questions]
    return question in asked or targets_of(rubric).of(question).subject


def point_in(question: Question) -> str:
    """What the essay must state: a key point, or the fact in "Does it say that heat rises?"."""
    match = _ASKS_FOR_A_FACT.fullmatch(question.text.strip())
    return question.point or (f"{match[1][0].upper()}{match[1][1:]}." if match else "")


def language_share(rubric: Rubric) -> float:
    """The part of the total that is given for language, rather than for what is said."""
    return sum(
        rubric.share(each) * sum(trait in (*LANGUAGE, "cohesion") for trait in traits) / len(traits)
        for each in rubric.dimensions
        if (traits := kinds_of(rubric)[each.id].traits)
    )


def _row_kind(rubric: Rubric, dimension: Dimension) -> RowKind:
    targets = targets_of(rubric)
    target, kind = targets.dimensions[dimension.id], dimension.kind or _infer(rubric, dimension)
    row = RowKind(kind, questions=tuple(targets.questions_for(dimension)))
    if kind == "writing" and dimension.kind:
        return replace(row, traits=target.traits or _STYLE)
    if kind == "writing" and _is_measured(rubric, dimension):
        return replace(row, traits=target.traits)
    if kind == "argument":
        asks = any(targets.of(rubric.questions[at]).parts for at in row.questions)
        return replace(row, parts=target.parts or (() if asks else _AN_ARGUMENT))
    if kind == "content" and dimension.points:  # its own questions decide, whatever others name it
        return replace(row, questions=tuple(n for n in row.questions if rubric.questions[n].point))
    if kind == "content":  # a question on a part of the argument counts only if it names the row
        asked = {at: rubric.questions[at] for at in row.questions}
        own = [at for at, each in asked.items() if each.dimensions or not targets.of(each).parts]
        return replace(row, questions=tuple(own) or row.questions)
    return row


def _infer(rubric: Rubric, dimension: Dimension) -> Kind:
    target = targets_of(rubric).dimensions[dimension.id]
    if dimension.judge_from == "teacher" or target.outside:
        return "teacher"
    asked = [rubric.questions[n - 1] for n in rubric.question_numbers(dimension)]
    if any(map(point_in, asked)):
        return "writing" if target.traits and _is_measured(rubric, dimension) else "content"
    if _is_measured(rubric, dimension):
        return "writing" if target.traits else "argument"
    written = [each for each in asked if each != starter_question(dimension)]
    asks = [targets_of(rubric).of(each) for each in written]
    if asks and all(each.parts for each in asks) and not (target.subject or target.traits):
        return "argument"  # whatever its name, the teacher asks only for the parts of one
    is_steered = any(each.subject for each in asks)
    if _UNMEASURED.search(dimension.name.lower()) and not is_steered:
        return "writing"
    is_known = _KNOWING.search(description_of(dimension).lower())
    return "writing" if target.traits and not is_known else "content"


def _is_measured(rubric: Rubric, dimension: Dimension) -> bool:
    """Whether a model was fitted to people's labels for what the dimension asks."""
    if not targets_of(rubric).is_modelled(dimension):
        return False
    # "Grammar and format" names two things, and half of it is measured.
    names = [each for each in _JOIN.split(dimension.name.lower()) if _says_something(each)]
    vouched = sum(_means_it(each, rubric, dimension) for each in names)
    return 2 * vouched >= len(names)


def _says_something(name: str) -> bool:
    return bool(_is_named(name) or telling_words(_QUALIFIERS.sub(" ", name)))


def _is_named(name: str) -> bool:
    return bool(WRITING.fullmatch(name.strip())) or any(each.search(name) for each in _KNOWN)


def _means_it(name: str, rubric: Rubric, dimension: Dimension) -> bool:
    rest = name
    for pattern in (*_KNOWN, WRITING, _QUALIFIERS):
        rest = pattern.sub(" ", rest)
    if telling_words(rest):
        return False
    if any(each.search(_USUAL.sub(" ", _OPEN.sub(" ", name))) for each in _KNOWN):
        return True  # such as "Thesis" or "Spelling"
    targets, described = targets_of(rubric), description_of(dimension).lower()
    if _OPEN.search(name) and not _ARGUING.search(described):
        return False
    traits = set(targets.dimensions[dimension.id].traits)
    if traits & set(LANGUAGE) or (traits and MECHANICS.search(described)):
        return True  # here "accurate" and "correct" are said of the language
    subject = len(targets.subject_words(described)) > STRAY_WORDS
    return not (
        _KNOWING.search(described) or (subject and targets.names_a_subject(described, PLAIN_SHARE))
    )
