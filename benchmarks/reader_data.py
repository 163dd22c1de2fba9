"""The reader's examples, and which of them are held out.

benchmarks/reader/ holds model-written passages (points.txt, questions.txt) and model-labelled
passages of real essays, by id and offsets (essays.txt). An item there is a subject (`@`), its
questions (`Q:`, wordings split by `|`), any points (`P:`), and passages. Each passage starts with
a label for each point (Yes, Half, No) or question (0 to 4), and its kind. Where a
passage has marks such as `{13}`, only the sentences after them answer questions 1 and 3.

The quotes*.txt files have whole real essays (`E:`), by id. There `2=3@40-95` says that characters
40 to 95 answer question 2 at level 3, and what is not listed answers nothing. Points there are
labelled Y or H.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from zlib import crc32

from corpora import read_rows

from grader.analysis.deberta import tokens_of
from grader.analysis.passages import passages_of
from grader.analysis.reader import PASSAGE_TOKENS, Query
from grader.analysis.sentences import read_sentences
from grader.rubric import load_rubric
from grader.text.sentences import plain, split_sentences
from grader.text.words import GRAMMAR_WORDS, words_of

FOLDER = Path(__file__).parent / "reader"
LABELS = {"N": 0, "H": 0.5, "Y": 1, "0": 0, "1": 0.36, "2": 0.58, "3": 0.8, "4": 1}
# The first questions of each set are the test. The next few are for choosing settings.
TEST = {"mohler": 15, "scientsbank": 28, "asap-sas": 2}
TUNING = {"mohler": 5, "scientsbank": 12, "asap-sas": 0}
TUNING_ASSIGNMENTS = ("persuade-distance-learning",)
EASY_KEPT = 0.4  # of the passages that have nothing to do with a question
SCIENCE_KEPT = 0.6  # of SciEntsBank in each pass, as it would outweigh the rest
SPECIFIC = LABELS["3"]
JOINED = 0.35  # of the examples are put among other passages, as they would be in an essay

# How rubrics ask for the task itself, which is then given beside the question.
GENERAL = (
    "What answer does the response give to the task?",
    "How well does the essay answer the question?",
    "Does the writer address the prompt?",
    "Content: relevant, specific and accurate.",
    "Understanding: shows knowledge of the topic, with specific details.",
    "Ideas: focused and well developed.",
    "Task response: deals with every part of the assignment.",
    "What is the main point, and how is it developed?",
    "Which details does it use?",
    "How does it explain its answer?",
)


@dataclass(frozen=True)
class Span:
    question: int  # from 0
    label: float
    start: int
    end: int


@dataclass
class Item:
    subject: str
    questions: list[str] = field(default_factory=list)
    points: list[str] = field(default_factory=list)
    passages: list[tuple[list[float], str, str]] = field(default_factory=list)  # labels, kind, text
    essays: dict[str, list[Span]] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    source: str
    query: Query
    parts: tuple[tuple[str, float], ...]  # passages that are read as one, each with its label
    located: bool = False  # whether a part's label is true of each of its sentences

    @property
    def label(self) -> float:
        return max(label for _, label in self.parts)

    def sentences(self) -> list[tuple[str, float | None]]:
        """With no label where only the part as a whole is known to earn it."""
        found = []
        for text, label in self.parts:
            own = [plain(each) for each in split_sentences(text)]
            found += [
                (s, label if self.located or len(own) == 1 or not label else None) for s in own
            ]
        return found

    def fits(self) -> bool:
        return 0 < sum(len(tokens_of(text)) for text, _ in self.sentences()) <= PASSAGE_TOKENS


def read_items(name: str) -> list[Item]:
    items = []
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            items.append(Item(line[2:]))
        elif line.startswith(("Q: ", "P: ")):
            (items[-1].questions if line[0] == "Q" else items[-1].points).append(line[3:])
        elif line.startswith("E: "):
            items[-1].essays[line.split()[1]] = [
                Span(int(question) - 1, LABELS[level], int(start), int(end))
                for question, level, start, end in re.findall(r"(\d)=(\w)@(\d+)-(\d+)", line)
            ]
        elif line:
            labels, kind, text = re.fullmatch(r"(\w+) ([\w-]+): (.+)", line).groups()
            items[-1].passages.append(([LABELS[each] for each in labels], kind, text))
    return items


def examples(corpora: Path, labelled: Path, rng: random.Random, *, tuning: bool) -> list[Example]:
    """One pass. Each draws other wordings, neighbours and easy negatives."""
    found = [e for name in TEST for e in _short_answers(labelled / name, tuning)]
    found = [e for e in found if tuning or e.source == "mohler" or rng.random() < SCIENCE_KEPT]
    for name, make in (("points.txt", _points), ("questions.txt", _questions)):
        items = [each for each in read_items(name) if _is_for_tuning(each.subject) == tuning]
        found += [example for item in items for example in make(item, rng)]
        found += [_elsewhere(item, items, rng) for item in items]
    points = dict.fromkeys(each.query for each in found if each.query.is_point)
    siblings = {point: item.points for item in read_items("points.txt") for point in item.points}
    for point in (each for each in points if rng.random() < 0.6):
        others = [
            f"{each.rstrip('.')}." for each in siblings.get(point.text, ()) if each != point.text
        ]
        found += _own_words(point, others, rng)
    for item in read_items("essays.txt"):
        if (item.subject in TUNING_ASSIGNMENTS) == tuning:
            found += _essays(item, corpora / item.subject, rng)
    for item in read_items("quotes-tuning.txt" if tuning else "quotes-training.txt"):
        found += _whole_essays(item, corpora / item.subject, rng, 1 if tuning else EASY_KEPT)
    return [each for each in found if each.fits()]


@cache
def texts_in(corpus: Path) -> dict[str, str]:
    return {row["id"]: row["text"] for row in read_rows(corpus / "essays.csv")}


def label_at(spans: list[Span], question: int, start: int, end: int) -> float:
    own = (each for each in spans if each.question == question)
    return max((each.label for each in own if each.start < end and start < each.end), default=0)


def _is_for_tuning(subject: str) -> bool:
    return crc32(subject.encode()) % 12 == 0


def _short_answers(folder: Path, tuning: bool) -> Iterator[Example]:
    rest, some = read_rows(folder / "questions.csv")[TEST[folder.name] :], TUNING[folder.name]
    questions = {each["id"]: each for each in (rest[:some] if tuning else rest[some:])}
    for row in read_rows(folder / "answers.csv"):
        if asked := questions.get(row["question_id"]):
            score = float(row["score"])
            if folder.name == "mohler":  # its raters give 2 of 5 to a wrong answer
                score = max(score - 2, 0) / 3
            query = Query(asked["reference"], True, asked["question"])
            yield Example(folder.name, query, ((row["text"], score),))
            if score == 1 and len(asked["question"]) < 200 and crc32(row["text"].encode()) % 2:
                yield Example("asked", Query(asked["question"]), ((row["text"], SPECIFIC),))


def _points(item: Item, rng: random.Random) -> Iterator[Example]:
    [question] = item.questions
    for labels, kind, text in item.passages:
        for at, point in enumerate(item.points):
            if not labels[at] and rng.random() > (0.8 if kind in _NEAR_MISSES else 0.55):
                continue
            others = [(t, ls[at]) for ls, k, t in item.passages if not ls[at] and k in _HARMLESS]
            query = Query(point, True, question if rng.random() < 0.8 else "")
            if rng.random() < 0.1:  # a rubric may give the point as a row's description
                query = Query(f"{item.subject.capitalize()}: {point}")
            yield Example("points", query, _among((text, labels[at]), others, rng))
        # With no scheme, an answer counts, and it may well open with the question's own words.
        if 1 in labels or kind in ("dunno", "echo", "talk", "keywords"):
            echo = re.sub(
                r"(?i)^(?:explain )?why (?:did |does |do )?(.+)[?.]$", r"\1 because", question
            )
            if 1 in labels and echo != question and not text.lower().startswith("bec"):
                text = f"{echo[0].upper()}{echo[1:]} {text[0].lower()}{text[1:]}"
            label = min(SPECIFIC + 0.1 * (sum(labels) - 1), 1) if 1 in labels else 0
            others = [(t, 0) for _, k, t in item.passages if k in ("talk", "echo")]
            yield Example("asked", Query(question), _among((text, label), others, rng))
        if len(item.points) > 1 and rng.random() < 0.35:  # as one model answer
            query = Query(" ".join(item.points), True, question)
            yield Example("points", query, ((text, sum(labels) / len(labels)),))


def _elsewhere(item: Item, items: list[Item], rng: random.Random) -> Example:
    """A good answer to another thing. Without it, a question's own words would only mean 0."""
    asked = rng.choice(item.points or item.questions)
    other = rng.choice([each for each in items if each.subject != item.subject])
    text = rng.choice([text for labels, _, text in other.passages if any(labels)])
    query = Query(asked, True) if item.points else Query(rng.choice(asked.split(" | ")))
    return Example("elsewhere", query, ((_MARK.sub("", text), 0),))


def _own_words(query: Query, others: list[str], rng: random.Random) -> Iterator[Example]:
    """A point's own words earn it, but not when they are denied or only listed."""
    terms = [word for word in words_of(query.text) if word not in GRAMMAR_WORDS]
    if len(terms) < 4 or _NOT_A_STATEMENT.search(query.text):
        return
    listed = rng.choice((", ", " and ", " ")).join(rng.sample(terms, len(terms)))
    frame = rng.choice(("{}", "{}.", "It is about {}.", "There is {}.", "Key terms: {}"))
    denied = _VERB.sub(rf"\g<0> {rng.choice(('not', 'never'))}", query.text, count=1)
    wrong = denied if denied != query.text and rng.random() < 0.6 else frame.format(listed)
    if rng.random() < 0.6:
        yield Example("own words", query, ((wrong, 0),))
    # Without these, any passage that is close to the point but not the same would mean 0.
    said = query.text.rstrip(".")
    opening, close = rng.choice(_OPENINGS), rng.choice(_CLOSES)
    said = f"{opening} {said[0].lower()}{said[1:]}" if opening else said
    if rng.random() < 0.3:
        said = re.sub(r"\b(?:the|a|an) ", "", said)
    parts = [(f"{said}{close}", 1)]
    for other in rng.sample(others, min(rng.choice((0, 1, 2)), len(others))):
        parts.insert(rng.randint(0, len(parts)), (other, 0))
    yield Example("own words", query, tuple(parts))


_OPENINGS = ("", "", "", "This is because", "I think", "Then", "When this happens", "Also,", "So")
_CLOSES = (".", ".", ".", "", " as well.", ", which is why it happens.", " over time.", " too.")

_VERB = re.compile(r"\b(?:is|are|was|were|can|will|would|should)\b")
_NOT_A_STATEMENT = re.compile(r"/|\b(?:not|no|never)\b|^\w+ that\b|\. [A-Z]|,.*,")
_NEAR_MISSES = ("wrong", "reversed", "denial", "mixed")
_HARMLESS = ("talk", "echo", "true-but-other", "part", "right")  # none takes a point back


def _echo(item: Item, rng: random.Random) -> Example:
    """The question typed out again, and its words listed, answer nothing."""
    wordings = rng.choice(item.questions).split(" | ")
    asked = rng.choice(wordings)
    terms = [word for word in words_of(" ".join([asked, *wordings])) if word not in GRAMMAR_WORDS]
    lines = [asked] * (rng.random() < 0.6)
    for _ in range(rng.choice((1, 2, 3))):
        phrases = (
            rng.choice((" ", " ", " and ", " of ", " the ")).join(rng.choices(terms, k=size))
            for size in rng.choices((1, 2, 3), k=rng.randint(2, 5))
        )
        lines.append(f"{', '.join(phrases).capitalize()}.")
    openings = [t for ls, _, t in item.passages if not any(ls)] or [""]
    opening = list(split_sentences(rng.choice(openings)))[: rng.choice((0, 1))]
    return Example("echoes", Query(asked), ((" ".join([*opening, *lines]), 0),), True)


def _questions(item: Item, rng: random.Random) -> Iterator[Example]:
    yield _echo(item, rng)
    for labels, _, text in item.passages:
        for at, question in enumerate(item.questions):
            if not labels[at] and rng.random() > 0.6:
                continue
            wordings = question.split(" | ")
            query = Query(rng.choice(wordings))
            if rng.random() < 0.08:
                query = Query(rng.choice(GENERAL), topic=wordings[0])
            others = [
                (_MARK.sub("", t), 0) for ls, k, t in item.passages if not ls[at] and k != "denial"
            ]
            if _MARK.search(text):
                parts = _marked(text, str(at + 1), labels[at])
            else:
                parts = _among((text, labels[at]), others, rng)
            yield Example("questions", query, parts, True)


_MARK = re.compile(r"\{(\d+)\} ?")


def _marked(text: str, question: str, label: float) -> tuple[tuple[str, float], ...]:
    before, *rest = _MARK.split(text)
    parts = [(before, 0)]
    for questions, after in zip(rest[::2], rest[1::2], strict=True):
        for at, sentence in enumerate(split_sentences(after)):
            parts.append((sentence, label if question in questions and not at else 0))
    return tuple(each for each in parts if each[0].strip())


def _essays(item: Item, folder: Path, rng: random.Random) -> Iterator[Example]:
    topic, passages = load_rubric(folder / "rubric.yaml").topic, []
    for labels, _, place in item.passages:
        key, start, end = place.split()
        passages.append((labels, texts_in(folder)[key][int(start) : int(end)]))
    for labels, text in passages:
        for at, question in enumerate(item.questions):
            if labels[at] or rng.random() < EASY_KEPT:
                query = Query(rng.choice(question.split(" | ")))
                others = [(t, 0) for ls, t in passages if not ls[at] and len(t.split()) < 35]
                yield Example("essays", query, _among((text, labels[at]), others, rng))
        if rng.random() < 0.25:  # it answers the task as fully as it answers any question on it
            yield Example("essays", Query(rng.choice(GENERAL), topic=topic), ((text, max(labels)),))


def _whole_essays(item: Item, folder: Path, rng: random.Random, kept: float) -> Iterator[Example]:
    """In the passages that grading would read. `kept` is the share of those that answer nothing."""
    topic = load_rubric(folder / "rubric.yaml").topic
    for key, spans in item.essays.items():
        prose = [each for each in read_sentences(texts_in(folder)[key]) if each.own]
        for passage in passages_of(prose, range(len(prose))):
            ends = [
                (prose[at].start, prose[at].start + len(prose[at].text)) for at in passage.places
            ]
            for at, asked in enumerate(item.points or item.questions):
                labels = [label_at(spans, at, *each) for each in ends]
                if any(labels) or rng.random() < kept:
                    query = Query(rng.choice(asked.split(" | ")))
                    if item.points:
                        query = Query(query.text, True, topic if rng.random() < 0.8 else "")
                    parts = tuple(zip(passage.texts, labels, strict=True))
                    yield Example("whole essays", query, parts, True)


def _among(
    passage: tuple[str, float], others: list[tuple[str, float]], rng: random.Random
) -> tuple[tuple[str, float], ...]:
    parts, others = [passage], [each for each in others if each != passage]
    if rng.random() < JOINED:
        for other in rng.sample(others, min(rng.choice((1, 1, 2, 3)), len(others))):
            if sum(len(text.split()) for text, _ in (*parts, other)) <= 0.75 * PASSAGE_TOKENS:
                parts.insert(rng.randint(0, len(parts)), other)
    return tuple(parts)
