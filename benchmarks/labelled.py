"""Essays whose parts were marked by people, and altered copies of them to learn from."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import yaml
from corpora import Assignment, read_rows

from grader.analysis.argument import ROLES
from grader.analysis.prose import Prose
from grader.analysis.sentences import Sentence

TYPES = (
    *("Lead", "Position", "Claim", "Evidence"),
    *("Counterclaim", "Rebuttal", "Concluding Statement"),
)
LEAD, POSITION, REASON, EVIDENCE, COUNTERCLAIM, REBUTTAL, CONCLUSION = range(len(ROLES))
STOCK = yaml.safe_load(Path(__file__).with_name("stock_phrases.yaml").read_text("utf-8"))

Span = tuple[int, int, int]  # its start, its end, and its place in ROLES
Line = tuple[Sentence, np.ndarray]  # with a 1 for each of its roles


@dataclass(frozen=True)
class Argument:
    id: str
    prompt: str
    text: str
    score: float
    spans: list[Span]

    def roles_at(self, start: int, end: int) -> np.ndarray:
        """A passage has a role if half of it, or of the span if that is shorter, is in both."""
        found = np.zeros(len(ROLES), np.float32)
        for first, last, role in self.spans:
            if min(end, last) - max(start, first) >= min(end - start, last - first) / 2:
                found[role] = 1
        return found

    def has(self, *roles: int) -> bool:
        return any(role in roles for _, _, role in self.spans)

    def labels(self, prose: Prose) -> np.ndarray:
        return np.array([self.roles_at(s.start, s.start + len(s.text)) for s in prose.sentences])


def load_arguments(folder: Path) -> list[Argument]:
    spans = defaultdict(list)
    for row in read_rows(folder / "arguments" / "spans.csv"):
        spans[row["id"]].append((int(row["start"]), int(row["end"]), TYPES.index(row["type"])))
    return [
        Argument(row["id"], row["prompt"], row["text"], float(row["score"]), spans[row["id"]])
        for row in read_rows(folder / "arguments" / "essays.csv")
    ]


def homes(
    arguments: Sequence[Argument], assignments: Sequence[Assignment]
) -> tuple[dict[str, Assignment], set[str]]:
    """The assignment that has each prompt, going by the essays that are in both, and their ids."""

    def opening(text: str) -> str:
        return " ".join(text.split())[:200]

    known = {opening(text): each for each in assignments for text in each.texts.values()}
    shared = [each for each in arguments if opening(each.text) in known]
    return {each.prompt: known[opening(each.text)] for each in shared}, {e.id for e in shared}


def model_written() -> Iterator[list[Line]]:
    """Each essay in arguments.txt, whole and then less each part."""
    text = Path(__file__).with_name("arguments.txt").read_text("utf-8")
    for essay in text.strip().split("\n\n")[1:]:
        lines = [
            (Sentence(own, at, own=own), np.eye(len(ROLES), dtype=np.float32)["LPRECBZ".index(tag)])
            for at, paragraph in enumerate(essay.splitlines())
            for tag, own in re.findall(r"\[(\w)\] (.+?)(?= \[|$)", paragraph)
        ]
        yield from (lines, lines, without(lines, POSITION), without(lines, REBUTTAL))
        yield from (without(lines, COUNTERCLAIM, REBUTTAL), without(lines, EVIDENCE, LEAD))


def without(lines: list[Line], *roles: int) -> list[Line]:
    """Nearly every essay has a thesis, so without these the models would always find one."""
    return [each for each in lines if not each[1][list(roles)].any()]


def with_openers(lines: list[Line], chance: random.Random) -> list[Line]:
    chosen = chance.choice(lines)[0].paragraph
    return [
        (_opened(sentence, chance.choice(STOCK["openers"])), roles)
        if sentence.paragraph == chosen and chance.random() < 0.7
        else (sentence, roles)
        for sentence, roles in lines
    ]


def with_empty_paragraph(lines: list[Line], chance: random.Random) -> list[Line]:
    start = chance.randrange(len(STOCK["empty"]))
    near = (
        STOCK["empty"][max(start - 8, 0) : start + 8] if chance.random() < 0.7 else STOCK["empty"]
    )
    return _inserted(lines, chance.sample(near, chance.randint(2, 5)), chance)


def with_false_objection(lines: list[Line], chance: random.Random) -> list[Line]:
    """The writer's own points, put into the mouths of people who are said to disagree."""
    own = [s for s, roles in lines if roles[[REASON, POSITION]].any() and len(s.own.split()) < 18]
    points = chance.sample(own, min(len(own), chance.randint(2, 3)))
    said = [_opened(each, chance.choice(STOCK["false_objections"])).own for each in points]
    return _inserted(lines, said, chance) if len(said) > 1 else []


def altered(lines: list[Line], turn: int, chance: random.Random) -> tuple[list[Line], bool]:
    """A copy, of a kind that depends on the turn, and whether it only adds stock phrases."""
    answered = any(roles[REBUTTAL] for _, roles in lines)
    cuts = (
        *((POSITION,), (POSITION, CONCLUSION), (POSITION,), (EVIDENCE,)),
        (REBUTTAL,) if answered else (CONCLUSION,),
    )
    additions = (with_openers, with_empty_paragraph, with_false_objection)
    kind = turn % (len(cuts) + len(additions))
    if kind < len(cuts):
        return without(lines, *cuts[kind]), False
    return additions[kind - len(cuts)](lines, chance), True


def _opened(sentence: Sentence, opener: str) -> Sentence:
    own = sentence.own
    return replace(sentence, own=f"{opener} {own if own[:2] == 'I ' else own[0].lower() + own[1:]}")


def _inserted(lines: list[Line], texts: list[str], chance: random.Random) -> list[Line]:
    """As a paragraph, most often before the last one."""
    numbers = sorted({sentence.paragraph for sentence, _ in lines})
    before = chance.choice([*numbers, *[numbers[-1]] * 4, numbers[-1] + 1])
    nothing = np.zeros(len(ROLES), np.float32)
    return [
        *(each for each in lines if each[0].paragraph < before),
        *((Sentence(text, before, own=text), nothing) for text in texts),
        *((replace(s, paragraph=s.paragraph + 1), r) for s, r in lines if s.paragraph >= before),
    ]
