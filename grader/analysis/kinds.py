"""What each question and row of a rubric asks for, and so who judges it. No model is loaded here.

One word is enough to choose a model of the writing or of the argument, but not to vouch for its
score: "Sensory details" is not evidence, nor "Code style" the style of an essay. So the whole name
must be understood, and a name that means different things in different subjects needs its
description too. Any other row is read for what it says, or is the teacher's.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.analysis import vocabulary as words
from grader.analysis.vocabulary import Part, Trait, is_craft, is_subject, telling_words
from grader.domain.rubric import Dimension, Kind, Question, Rubric
from grader.rubric.questions import starter_question
from grader.text.words import stem

SHORT_ANSWER = 100  # words
SUBJECT_SHARE = 0.35  # of a wording's telling words
PLAIN_SHARE = 0.6  # the share that outweighs a name such as "Analysis"
STRAY_WORDS = 2  # so few words about a subject may be chance

_JOIN = re.compile(r"[,&/;+]|\b(?:and|or)\b")
_KNOWN = (*words.PARTS.values(), *words.TRAITS.values(), words.ARGUMENT)
_ASKS_FOR_A_FACT = re.compile(
    r"(?:does|do|did) (?:it|they|the \w+) (?:correctly )?"
    r"(?:say|state|mention|explain|note|identify|recogni[sz]e|point out|show) that (.+?)\??",
    re.IGNORECASE,
)
_STYLE: tuple[Trait, ...] = ("syntax", "vocabulary")
_AN_ARGUMENT: tuple[Part, ...] = ("thesis", "reasons", "evidence")


@dataclass(frozen=True)
class Target:
    """At most one field is set. With none, it asks for other craft, such as plot or voice."""

    subject: bool = False  # something that is said, such as "the cost"
    parts: tuple[Part, ...] = ()  # of an argument
    traits: tuple[Trait, ...] = ()  # of the writing
    outside: bool = False  # something that is not in the prose


@dataclass(frozen=True)
class RowKind:
    kind: Kind
    traits: tuple[Trait, ...] = ()  # of the writing; none where no model of it was measured
    parts: tuple[Part, ...] = ()  # of the argument, that its name asks for
    questions: tuple[int, ...] = ()  # the places of those that may count for it

    @property
    def has_builtin_judge(self) -> bool:
        return bool(self.traits) or self.kind in ("argument", "content")


class Targets:
    """A rubric, classified: a `Target` for each question, and a `RowKind` for each row."""

    def __init__(self, rubric: Rubric) -> None:
        self._rubric = rubric
        task = f"{rubric.title}. {rubric.topic}"
        self._topic = set(map(stem, telling_words(task)))
        self._shared = self._topic & _recurring(rubric)  # stems that tell no two rows apart
        self._story = bool(words.STORY.search(f"{rubric.title} {rubric.topic}".lower()))
        self._named = {each.id: self._of_dimension(each) for each in rubric.dimensions}
        self._questions = {each: self._of_question(each) for each in rubric.questions}
        self.rows = {each.id: self._row(each) for each in rubric.dimensions}
        everything = (*self._named.values(), *self._questions.values())
        parts = {part for each in everything for part in each.parts}
        self.asks_for_reasons = bool(parts & {"reasons", "counter"})
        self.argues = self.asks_for_reasons or "thesis" in parts

    def of(self, question: Question) -> Target:
        return self._questions.get(question) or self._of_question(question)

    def names_a_subject(self, text: str, share: float = SUBJECT_SHARE) -> bool:
        named, craft = len(self._subject_words(text)), sum(map(is_craft, self._telling(text)))
        return named > 0 and named >= share * (named + craft)

    def _row(self, dimension: Dimension) -> RowKind:
        named, asked = self._named[dimension.id], self._questions_for(dimension)
        is_measured = self._is_measured(dimension, list(asked.values()))
        kind = dimension.kind or self._kind(dimension, is_measured)
        row = RowKind(kind, questions=tuple(asked))
        if kind == "writing" and (dimension.kind or is_measured):
            return replace(row, traits=named.traits or _STYLE)
        if kind == "argument":
            asks = any(self.of(each).parts for each in asked.values())
            return replace(row, parts=named.parts or (() if asks else _AN_ARGUMENT))
        if kind == "content" and dimension.points:  # they decide, whatever other questions name it
            return replace(row, questions=tuple(at for at, each in asked.items() if each.point))
        if kind == "content":  # a question on a part of an argument counts only if it names the row
            own = [at for at, each in asked.items() if each.dimensions or not self.of(each).parts]
            return replace(row, questions=tuple(own or asked))
        return row

    def _kind(self, dimension: Dimension, is_measured: bool) -> Kind:
        named, rubric = self._named[dimension.id], self._rubric
        if dimension.judge_from == "teacher" or named.outside:
            return "teacher"
        if is_measured and named.traits:
            return "writing"
        asked = [rubric.questions[n - 1] for n in rubric.question_numbers(dimension)]
        if any(map(point_in, asked)):
            return "content"
        if is_measured:
            return "argument"
        asks = [self.of(each) for each in asked if each != starter_question(dimension)]
        if asks and all(each.parts for each in asks) and not (named.subject or named.traits):
            return "argument"  # whatever its name, the teacher asks only for the parts of one
        is_steered = any(each.subject for each in asks)
        if words.UNMEASURED.search(dimension.name.lower()) and not is_steered:
            return "writing"
        is_knowledge = words.KNOWING.search(description_of(dimension).lower())
        return "writing" if named.traits and not is_knowledge else "content"

    def _questions_for(self, dimension: Dimension) -> dict[int, Question]:
        """Those that may count for it, by their places."""
        questions = enumerate(self._rubric.questions)
        return {at: each for at, each in questions if dimension in self._rows_for(each)}

    def _rows_for(self, question: Question) -> list[Dimension]:
        """If it names none: those named for its part of the argument, or for no part."""
        informed, asked = self._rubric.informed_by(question), self.of(question)
        if question.dimensions:
            return informed
        named = {each: self._named[each.id] for each in informed}
        prose = [each for each in informed if not (named[each].traits or named[each].outside)]
        same = [each for each in prose if set(named[each].parts) & set(asked.parts)]
        unnamed = [each for each in prose if not named[each].parts]
        return same + unnamed if unnamed or (len(prose) > 1 and same) else prose

    def _is_measured(self, dimension: Dimension, asked: list[Question]) -> bool:
        """Whether models were fitted to people's labels for what the row and its questions ask."""
        named, name = self._named[dimension.id], dimension.name.lower()
        if named.traits or dimension.points or dimension.judge_from == "essay":
            has_model = bool(named.traits or named.parts)
        else:
            argued = asked and not (named.subject or named.outside) and words.ARGUMENT.search(name)
            has_model = bool(named.parts or argued) and all(self.of(each).parts for each in asked)
        # "Grammar and format" names two things, and half of it is measured.
        names = [each for each in _JOIN.split(name) if _says_something(each)]
        return has_model and 2 * sum(self._means_it(e, dimension) for e in names) >= len(names)

    def _means_it(self, name: str, dimension: Dimension) -> bool:
        """Whether the name means what our models mean by it."""
        rest = name
        for pattern in (*_KNOWN, words.WRITING, words.QUALIFIERS):
            rest = pattern.sub(" ", rest)
        if telling_words(rest):
            return False
        if _is_known(words.USUAL.sub(" ", words.OPEN.sub(" ", name))):
            return True  # such as "Thesis" or "Spelling"
        described = description_of(dimension).lower()
        if words.OPEN.search(name) and not words.ARGUING.search(described):
            return False
        traits = set(self._named[dimension.id].traits)
        if traits & set(words.LANGUAGE) or (traits and words.MECHANICS.search(described)):
            return True  # here "accurate" and "correct" are said of the language
        several = len(self._subject_words(described)) > STRAY_WORDS
        is_on_a_subject = several and self.names_a_subject(described, PLAIN_SHARE)
        return not (is_on_a_subject or words.KNOWING.search(described))

    def _of_dimension(self, dimension: Dimension) -> Target:
        """The name decides where it can: "Voice" is craft, whatever words of praise describe it."""
        name, described = dimension.name, description_of(dimension)
        wording = f"{name}. {described}"
        if dimension.points:
            return Target(subject=True)
        if words.WRITING.fullmatch(name.lower()):
            alone = len(self._rubric.dimensions) == 1  # beside other rows it means the language
            return Target(
                traits=("overall",) if alone else _traits(described) or _traits("language")
            )
        from_essay = dimension.judge_from == "essay"
        outside = bool(words.OUTSIDE.search(name.lower()))
        rest = words.OUTSIDE.sub(" ", name.lower())
        parts, traits = self._parts(rest), _traits(rest)
        others = [word for word in telling_words(words.NAMING.sub(" ", rest)) if not _traits(word)]
        craft = not any(map(is_subject, others)) if parts or traits else all(map(is_craft, others))
        if traits and (from_essay or (craft and not parts)) and not words.STYLE_GUIDE.search(name):
            return Target(traits=traits)
        is_a_thing = words.OUTSIDE.fullmatch(name.lower().rpartition(" ")[2])  # as in "Rough draft"
        if outside and not parts and (craft or is_a_thing or words.STYLE_GUIDE.search(name)):
            return Target(outside=True)
        named = {stem(word) for word in self._subject_words(wording)}
        about = len(named) > STRAY_WORDS and self.names_a_subject(wording, PLAIN_SHARE)
        if parts and craft and not about:
            return Target(parts=parts)
        if from_essay or (craft and words.MECHANICS.search(described.lower())):
            return Target(traits=_traits(described) if craft else ())
        plainly = not craft or len(named) > STRAY_WORDS or bool(named & self._topic)
        return Target(subject=plainly and self.names_a_subject(wording))

    def _of_question(self, question: Question) -> Target:
        informed = self._rubric.informed_by(question)
        own = self._named[informed[0].id] if len(informed) == 1 else None
        # The questions that are made for a rubric with none only restate their dimensions.
        if own and f"show for {informed[0].name}?" in question.text:
            return own if own != Target() else Target(parts=self._parts(question.text)[:1])
        if own and own.outside:
            return own
        if self.names_a_subject(question.text):
            return Target(subject=True)
        return Target(parts=self._parts(question.text)[:1])

    def _parts(self, text: str) -> tuple[Part, ...]:
        """In the order named: "What reasons support its position?" asks first for reasons."""
        if self._story:
            return ()
        found = {
            part: at.start()
            for part, each in words.PARTS.items()
            if (at := each.search(text.lower()))
        }
        # "Opposing claims" are no thesis, and "supporting reasons" no evidence.
        return ("counter",) if "counter" in found else tuple(sorted(found, key=found.__getitem__))

    def _subject_words(self, text: str) -> list[str]:
        named = [word for word in self._telling(text) if is_subject(word)]
        # "What is its position on uniforms?" asks for a position, if uniforms are the topic.
        if self._parts(text) and all(stem(word) in self._topic for word in named):
            return []
        return named

    def _telling(self, text: str) -> list[str]:
        return [word for word in telling_words(text) if stem(word) not in self._shared]


@lru_cache(maxsize=32)
def targets_of(rubric: Rubric) -> Targets:
    return Targets(rubric)


def kinds_of(rubric: Rubric) -> dict[str, RowKind]:
    return targets_of(rubric).rows


def needs_reader(rubric: Rubric) -> bool:
    has_content = any(each.kind == "content" for each in kinds_of(rubric).values())
    return has_content or any(is_read(rubric, each) for each in rubric.questions)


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
        rubric.share(each)
        * sum(trait in (*words.LANGUAGE, "cohesion") for trait in traits)
        / len(traits)
        for each in rubric.dimensions
        if (traits := kinds_of(rubric)[each.id].traits)
    )


def description_of(dimension: Dimension) -> str:
    """Its description, or else what its best level says."""
    return dimension.description or (dimension.levels[0].descriptor if dimension.levels else "")


def expected_words(rubric: Rubric) -> int | None:
    """The length that the rubric states, or implies by asking for a short answer."""
    task = f"{rubric.title} {rubric.topic}".lower()
    if stated := words.STATED_LENGTH.findall(task):
        return max(SHORT_ANSWER // 2, *map(int, stated))
    questions = " ".join(each.text for each in rubric.questions).lower()
    short = words.SHORT_TASK.search(f"{task} {questions}") and "essay" not in questions
    return SHORT_ANSWER if short else None


def _traits(text: str) -> tuple[Trait, ...]:
    return tuple(trait for trait, wording in words.TRAITS.items() if wording.search(text.lower()))


def _recurring(rubric: Rubric) -> set[str]:
    """Stems that the questions, or the descriptions, of more than one dimension use."""
    asked: dict[object, str] = defaultdict(str)
    for each in rubric.questions:
        asked[each.dimensions or each.text] += f" {each.text}"
    described = [f"{each.name} {each.description}" for each in rubric.dimensions]
    recurring: set[str] = set()
    for texts in (asked.values(), described):
        used = Counter(found for text in texts for found in set(map(stem, telling_words(text))))
        recurring |= {found for found, times in used.items() if times > 1}
    return recurring


def _says_something(name: str) -> bool:
    is_named = words.WRITING.fullmatch(name.strip()) or _is_known(name)
    return bool(is_named or telling_words(words.QUALIFIERS.sub(" ", name)))


def _is_known(name: str) -> bool:
    return any(each.search(name) for each in _KNOWN)
