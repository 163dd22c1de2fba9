"""Each row's kind, which decides who judges it. No model is loaded here.

One word is enough to choose a model of the writing or of the argument, but not to vouch for its
score: "Sensory details" is not evidence, nor "Code style" the style of an essay. So the whole name
must be understood, and a name that means different things in different subjects needs its
description too. Any other row is read for what it says, or is the teacher's.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.analysis.vocabulary import Part, Trait, is_craft, is_subject, telling_words
from grader.domain.rubric import Dimension, Kind, Question, Rubric
from grader.rubric.questions import starter_question
from grader.text.display import one_line
from grader.text.words import stem


def any_of(phrases: str) -> re.Pattern[str]:
    """A pattern for any of these comma-separated patterns, as whole words, in lower-case text."""
    choices = (one_line(each) for each in re.split(r",\s", phrases))
    return re.compile(r"\b(?:" + "|".join(choices) + r")(?!\w)")


PARTS: dict[Part, re.Pattern[str]] = {
    "counter": any_of("""counter\\w*, oppos\\w+, objections?, rebut\\w*, refut\\w+, conced\\w+,
        concessions?, (?:other|both|different|alternative|alternate|several) (?:views?|sides?),
        (?:other|different|alternative|multiple) (?:perspectives?|opinions?|viewpoints?),
        (?:other|different|alternative) points of view, balance, critics, disagree\\w*"""),
    "thesis": any_of("""position, thesis, claims?, stance, opinion, (?:its|their) point of view,
        main (?:idea|point|argument), central (?:idea|argument), what answer, controlling idea,
        (?:essay|writer|student) argue, focus"""),
    "reasons": any_of("reasons?, reasoning, justif\\w+, logic"),
    "evidence": any_of("""evidence, examples?, details?, quot\\w+, facts?, data, statistics,
        sources?, support"""),
    "explanation": any_of("""analy[sz]\\w+, commentary, explanation, explain wh(?:at|y),
        explains? (?:\\w+ )?how, significance of (?:\\w+ ){0,2}(?:evidence|examples?|quot\\w+),
        elaboration, reasoning"""),
    "lead": any_of("intro, introduc(?:tion|tory), opening, opens?, hook, lead, begins?, beginning"),
    "conclusion": any_of("conclu\\w+, ending, ends?, closing, closure"),
}
TRAITS: dict[Trait, re.Pattern[str]] = {
    "overall": any_of("overall, holistic, (?:writing|essay) quality, quality of (?:the )?writing"),
    "organization": any_of("""organi[sz]\\w+, (?<!sentence )structure, order, paragraph\\w*,
        sequenc\\w+"""),
    "cohesion": any_of("cohe\\w+, transitions?, flow, linking"),
    "syntax": any_of("synta\\w+, sentences?, fluency, language, style, clarity"),
    "vocabulary": any_of("vocabulary, words?, diction, lexi\\w+, language, style, register"),
    "phraseology": any_of("phras\\w+, idioms?, collocations?, expression"),
    "grammar": any_of("gramma\\w+, usage, tenses?, language, spag"),
    "conventions": any_of("""conventions?, mechanics, spelling, punctuation, capital\\w*, errors?,
        editing, proofread\\w*, typos, spag"""),
}
LANGUAGE: tuple[Trait, ...] = ("syntax", "vocabulary", "phraseology", "grammar", "conventions")
# A description with these is about the student's own language, whatever its row is called.
MECHANICS = any_of("gramma\\w+, spelling, punctuation, typos")

# What the sentences of an essay cannot show. Its heading and references are set aside.
_OUTSIDE = any_of("""mla, apa, chicago, harvard, format\\w*, layout, citations?, citing,
    references?, referencing, works? cited, bibliograph\\w+, documentation, footnotes?, headings?,
    title, font, spacing, presentation, neat\\w*, handwriting, penmanship, legib\\w+, effort,
    participation, timeliness, punctuality, on time, deadlines?, submission, drafts?, revisions?,
    peer \\w+, writing process, diagrams?, graphs?, graphics?, charts?, illustrations?, visuals?,
    pictures?, length, word (?:count|limit)""")
_STYLE_GUIDE = re.compile(r"\b(?:MLA|APA|Chicago|Harvard|citation|referencing)\b", re.I)
_NAMING = any_of("""statements?, counter\\w+, integration, usage, skills?, standard, english,
    using, strength, directness""")
# Such a name leaves it to the description to say which traits count.
WRITING = any_of("""(?:academic |formal |good |clear )?writing(?: skills?| ability)?, prose,
    written (?:communication|english), readability""")
# A name like "Ideas" leaves it to the questions to say which parts of the argument count.
ARGUMENT = any_of("ideas?, content, development, argument\\w*, persuasi\\w+")
_STORY = any_of("""(?<!the )(?:narrative|memoir), creative writing, short story writing,
    (?:write|tell)\\w* (?:\\w+ ){0,2}?(?:an?|your) (?:\\w+ ){0,2}?story""")
_STATED_LENGTH = re.compile(r"(?<![\d,.])(\d{2,4})[ -]words?\b")
_SHORT = any_of("the response, short answer, (?:a|one) (?:single |short )?paragraph")

SHORT_ANSWER = 100  # words
SUBJECT_SHARE = 0.35  # of a wording's telling words
PLAIN_SHARE = 0.6  # the share that outweighs a name such as "Analysis"
STRAY_WORDS = 2


@dataclass(frozen=True)
class Target:
    """At most one field is set. With none, it asks for other craft, such as plot or voice."""

    subject: bool = False  # something that is said, such as "the cost"
    parts: tuple[Part, ...] = ()  # of an argument
    traits: tuple[Trait, ...] = ()  # of the writing
    outside: bool = False  # something that is not in the prose


class Targets:
    def __init__(self, rubric: Rubric) -> None:
        self._rubric = rubric
        self._topic = {stem(word) for word in telling_words(f"{rubric.title}. {rubric.topic}")}
        self.shared = self._topic & _recurring(rubric)  # stems that tell no two dimensions apart
        self._story = bool(_STORY.search(f"{rubric.title} {rubric.topic}".lower()))
        self.dimensions = {each.id: self._of_dimension(each) for each in rubric.dimensions}
        self._questions = {each: self._of_question(each) for each in rubric.questions}
        everything = (*self.dimensions.values(), *self._questions.values())
        parts = {part for each in everything for part in each.parts}
        self.asks_for_reasons = bool(parts & {"reasons", "counter"})
        self.argues = self.asks_for_reasons or "thesis" in parts

    def of(self, question: Question) -> Target:
        return self._questions.get(question) or self._of_question(question)

    def questions_for(self, dimension: Dimension) -> list[int]:
        """The places of the questions that may count for it.

        One that names no dimension goes to those that are named for its part of the argument, or
        else to those that are named for nothing in particular.
        """

        def takers(question: Question) -> list[Dimension]:
            informed, asked = self._rubric.informed_by(question), self.of(question)
            if question.dimensions:
                return informed
            named = {each: self.dimensions[each.id] for each in informed}
            prose = [each for each in informed if not (named[each].traits or named[each].outside)]
            same = [each for each in prose if set(named[each].parts) & set(asked.parts)]
            unnamed = [each for each in prose if not named[each].parts]
            return same + unnamed if unnamed or (len(prose) > 1 and same) else prose

        questions = self._rubric.questions
        return [at for at, each in enumerate(questions) if dimension in takers(each)]

    def is_modelled(self, dimension: Dimension) -> bool:
        """Whether all of its score comes from the models of the writing and of the parts."""
        target = self.dimensions[dimension.id]
        if target.traits or dimension.points or dimension.judge_from == "essay":
            return bool(target.traits or target.parts)
        asked = [self.of(self._rubric.questions[at]) for at in self.questions_for(dimension)]
        name = dimension.name.lower()
        argued = asked and not (target.subject or target.outside) and ARGUMENT.search(name)
        return bool(target.parts or argued) and all(each.parts for each in asked)

    def subject_words(self, text: str) -> list[str]:
        named = [word for word in self.telling(text) if is_subject(word)]
        # "What is its position on uniforms?" asks for a position, if uniforms are the topic.
        if self._parts(text) and all(stem(word) in self._topic for word in named):
            return []
        return named

    def telling(self, text: str) -> list[str]:
        return [word for word in telling_words(text) if stem(word) not in self.shared]

    def names_a_subject(self, text: str, share: float = SUBJECT_SHARE) -> bool:
        named, craft = len(self.subject_words(text)), sum(map(is_craft, self.telling(text)))
        return named > 0 and named >= share * (named + craft)

    def _of_dimension(self, dimension: Dimension) -> Target:
        """The name decides where it can: "Voice" is craft, whatever words of praise describe it."""
        name, described = dimension.name, description_of(dimension)
        wording = f"{name}. {described}"
        if dimension.points:
            return Target(subject=True)
        if WRITING.fullmatch(name.lower()):
            alone = len(self._rubric.dimensions) == 1  # beside other rows it means the language
            return Target(
                traits=("overall",) if alone else _traits(described) or _traits("language")
            )
        from_essay = dimension.judge_from == "essay"
        outside = bool(_OUTSIDE.search(name.lower()))
        rest = _OUTSIDE.sub(" ", name.lower())
        parts, traits = self._parts(rest), _traits(rest)
        others = [word for word in telling_words(_NAMING.sub(" ", rest)) if not _traits(word)]
        craft = not any(map(is_subject, others)) if parts or traits else all(map(is_craft, others))
        if traits and (from_essay or (craft and not parts)) and not _STYLE_GUIDE.search(name):
            return Target(traits=traits)
        is_a_thing = _OUTSIDE.fullmatch(name.lower().rpartition(" ")[2])  # as in "Rough draft"
        if outside and not parts and (craft or is_a_thing or _STYLE_GUIDE.search(name)):
            return Target(outside=True)
        named = {stem(word) for word in self.subject_words(wording)}
        about = len(named) > STRAY_WORDS and self.names_a_subject(wording, PLAIN_SHARE)
        if parts and craft and not about:
            return Target(parts=parts)
        if from_essay or (craft and MECHANICS.search(described.lower())):
            return Target(traits=_traits(described) if craft else ())
        plainly = not craft or len(named) > STRAY_WORDS or bool(named & self._topic)
        return Target(subject=plainly and self.names_a_subject(wording))

    def _of_question(self, question: Question) -> Target:
        informed = self._rubric.informed_by(question)
        own = self.dimensions[informed[0].id] if len(informed) == 1 else None
        # The questions that are made for a rubric with none only restate their dimensions.
        if own and f"show for {informed[0].name}?" in question.text:
            return own if own != Target() else Target(parts=self._parts(question.text)[:1])
        if own and own.outside:
            return own
        if self.names_a_subject(question.text):
            return Target(subject=True)
        return Target(parts=self._parts(question.text)[:1])

    def _parts(self, text: str) -> tuple[Part, ...]:
        """As they are named: "What reasons support its position?" asks first for reasons."""
        if self._story:
            return ()
        found = {
            part: at.start() for part, each in PARTS.items() if (at := each.search(text.lower()))
        }
        # "Opposing claims" are no thesis, and "supporting reasons" no evidence.
        return ("counter",) if "counter" in found else tuple(sorted(found, key=found.__getitem__))


@lru_cache(maxsize=32)
def targets_of(rubric: Rubric) -> Targets:
    return Targets(rubric)


def description_of(dimension: Dimension) -> str:
    """Or else what its best level says."""
    return dimension.description or (dimension.levels[0].descriptor if dimension.levels else "")


def expected_words(rubric: Rubric) -> int | None:
    """The length that the rubric states, or implies by asking for a short answer."""
    task = f"{rubric.title} {rubric.topic}".lower()
    if stated := _STATED_LENGTH.findall(task):
        return max(SHORT_ANSWER // 2, *map(int, stated))
    questions = " ".join(each.text for each in rubric.questions).lower()
    short = _SHORT.search(f"{task} {questions}") and "essay" not in questions
    return SHORT_ANSWER if short else None


def _traits(text: str) -> tuple[Trait, ...]:
    return tuple(trait for trait, wording in TRAITS.items() if wording.search(text.lower()))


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
