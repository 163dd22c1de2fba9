"""A language model's reading of a document. It only proposes: every word and number is checked."""

import re
from dataclasses import replace
from importlib.resources import files

from grader.files.outline import Block, Paragraph
from grader.rubric_import.drafts import OVERALL, DraftRow, NotARubric, RubricDraft, Weight
from grader.rubric_import.front import add_front
from grader.rubric_import.labels import (
    UNIT,
    direction,
    in_digits,
    is_aside,
    read_weight,
    stated_totals,
)
from grader.rubric_import.layout import turned
from grader.rubric_import.lines import Rung, levels_of, worsens
from grader.rubric_import.validation import validated
from grader.text.display import clipped, one_line, printable
from grader.text.numbers import NUMBER, exact, parse_number, parse_points
from grader.text.quotes import EssayIndex
from grader.text.words import words_of

# Holds a small model to the form, in GBNF. Without END, or barred from a blank line, it may stop
# after the first criterion.
_ANY_RUBRIC = r'root ::= "NONE" | (criterion level* "\n"?)+ "END"'
_RULES = r"""
criterion ::= "CRITERION | " text " | " weight " | " text "\n"
level ::= "LEVEL | " points " | " text " | " text "\n"
weight ::= "-" | number (" points" | " point" | "%") | "x" number
points ::= "-" | number ("-" number)?
number ::= [0-9]{1,3} ("." [0-9]{1,2})?
text ::= [^|\n ] ([^|\n]* [^|\n ])?"""

_FORM = "Reply only with lines that start with CRITERION or LEVEL, each in four parts parted by |."
_IMPLIED = {
    0: "nothing|no (marks|points|credit)|none",
    2: "double|twice",
    25: "quarter",
    50: "half",
}
_SCORE = re.compile(
    rf"({NUMBER}) ?(?:%|per ?cent|{UNIT})|\b(?:earns?|scores?|gets?) (?:an? )?({NUMBER})", re.I
)
_BARE_SCORE = 6  # words, as in "It is worth ten marks."
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class NoRubricSeen(NotARubric):
    """The model says that there is none, and asking again would only press it to invent one."""


def instructions() -> str:
    return files(__package__).joinpath("prompt.md").read_text(encoding="utf-8").strip()


def grammar(blocks: list[Block]) -> str:
    """Where the points add up to the whole, each is a criterion's: the model need only name them.

    Left free, a small model invents levels for a list that has none.
    """
    totals = {total.value for total in stated_totals(_with_digits(blocks))} or {100}
    sentences = re.split(r"\n|(?<=[.!?]) (?=[A-Z])", in_digits(as_text(blocks)))
    stated = [found for each in sentences if not is_aside(each) for found in _SCORE.finditer(each)]
    parts = [(parse_number(e[1] or e[2]) or 0, "%" if "%" in e[0] else " points") for e in stated]
    parts = [(value, unit) for value, unit in parts if value not in totals]
    values = [value for value, _ in parts]
    if sum(values) not in totals or 0 in values or (values[2:] and direction(values)):  # a scale?
        return _ANY_RUBRIC + _RULES
    lines = (
        rf'"CRITERION | " text " | {exact(value)}{unit} | " text "\n" ' for value, unit in parts
    )
    return f'root ::= {"".join(lines)}"END"{_RULES}'


def _with_digits(blocks: list[Block]) -> list[Block]:
    return [Paragraph(in_digits(b.text)) if isinstance(b, Paragraph) else b for b in blocks]


def as_text(blocks: list[Block]) -> str:
    return "\n".join(
        block.text
        if isinstance(block, Paragraph)
        else "\n".join(" | ".join(map(one_line, row)) for row in block.rows)
        for block in blocks
    )


def read_proposal(reply: str, blocks: list[Block]) -> RubricDraft:
    """Raises NotARubric for words or numbers that are not the document's; doubts are returned."""
    if reply.strip(" \n`.") == "NONE":
        raise NoRubricSeen("It found no rubric either.")
    draft = RubricDraft()
    passages = _passages(blocks)
    index = EssayIndex(" ".join(passages))
    for criterion, levels in _criteria(reply):
        row = _in_own_words(_row(criterion, levels, draft), index)
        draft.rows.append(row)
        _check_numbers(row, passages, draft, with_levels=any(each[0] for each in levels))
        if row.has_scale and worsens([level.descriptor for level in reversed(row.levels)]):
            draft.doubts.append(f'The levels of "{row.name}" seem to run the wrong way.')
    numbered = _with_digits(blocks)
    _account_for_sentences(draft, numbered)
    add_front(draft, blocks)
    for row in draft.rows:
        row.name = row.name[:1].upper() + row.name[1:]
    return validated(draft, numbered, by_a_model=True)


def _criteria(reply: str) -> list[tuple[list[str], list[list[str]]]]:
    criteria: list[tuple[list[str], list[list[str]]]] = []
    for line in printable(reply).splitlines():
        kind, *parts = (part.strip(" *`") for part in line.strip(" |-").split("|"))
        parts = ["" if part == "-" else part for part in [*parts, "", "", ""][: max(3, len(parts))]]
        if kind not in ("CRITERION", "LEVEL"):
            continue
        if len(parts) > 3 or (kind == "LEVEL" and not criteria):
            raise NotARubric(_FORM)
        if kind == "CRITERION":
            criteria.append((parts, []))
        else:
            criteria[-1][1].append(parts)
    if not criteria or not all(name for (name, _, _), _ in criteria):
        raise NotARubric(_FORM)
    return criteria


def _row(criterion: list[str], written: list[list[str]], draft: RubricDraft) -> DraftRow:
    name, weight, description = criterion
    rungs = [Rung(title, parse_points(points), text) for points, title, text in written]
    if not all(e.points for e in rungs) and (any(e.points for e in rungs) or len(rungs) < 2):
        raise NotARubric(f'Give points to every level of "{name}", or to none.')
    levels = sorted(levels_of(rungs, draft), key=lambda level: -level.score)
    return DraftRow(name, description, levels, read_weight(weight, "points"))


def _passages(blocks: list[Block]) -> list[str]:
    """Stretches in which a number belongs to the words: a sentence, a table's row or column."""
    passages = []
    for block in blocks:
        if isinstance(block, Paragraph):
            passages += _SENTENCE_END.split(block.text)
        else:
            passages += [" ".join(line) for line in [*block.rows, *turned(block.rows)]]
    return passages


def _is_in(text: str, passage: str) -> bool:
    return f" {' '.join(words_of(text))} " in f" {' '.join(words_of(passage))} "


def _in_own_words(row: DraftRow, index: EssayIndex) -> DraftRow:
    """A near-quotation gives way to the passage that it misquotes."""

    def own(text: str) -> str:
        if not words_of(text):
            return ""
        if found := " ".join(index.find(text)) or index.nearest(text):
            return one_line(found)
        raise NotARubric(
            f'"{clipped(text, 80)}" is not in the document. Copy its words exactly, or write -.'
        )

    return replace(
        row,
        name=row.name if row.name == OVERALL else own(row.name),
        description=own(row.description),
        levels=[replace(e, name=own(e.name), descriptor=own(e.descriptor)) for e in row.levels],
    )


def _check_numbers(
    row: DraftRow, passages: list[str], draft: RubricDraft, *, with_levels: bool
) -> None:
    """Each must stand near its words, or two criteria could swap weights and still add up."""
    claims = [(e.score, e.descriptor or e.name) for e in row.levels if with_levels]
    if row.weight and row.weight != Weight(row.top or -1, "points"):
        claims.append((row.weight.value, "" if row.name == OVERALL else row.name))
    for value, words in claims:
        if not _states(" ".join(passages), value):
            raise NotARubric(
                f'The number {exact(value)}, for "{row.name}", is not in the document.'
            )
        start = " ".join(words_of(words)[:6])
        near = [_around(passages, at) for at, each in enumerate(passages) if _is_in(start, each)]
        if near and not any(_states(text, value) for text in near):
            draft.doubts.append(f'{exact(value)} does not stand beside "{clipped(words)}".')


def _around(passages: list[str], place: int) -> str:
    """A sentence that has no number of its own may take one from its neighbours."""
    if re.search(r"\d", in_digits(passages[place])):
        return passages[place]
    return " ".join(passages[max(0, place - 2) : place + 3])


def _states(text: str, value: float) -> bool:
    stated = {parse_number(each) for each in re.findall(NUMBER, in_digits(text))}
    implied = value in _IMPLIED and re.search(rf"\b({_IMPLIED[int(value)]})\b", text, re.I)
    return value in stated or bool(implied)


def _account_for_sentences(draft: RubricDraft, blocks: list[Block]) -> None:
    """In running prose a rubric's words are scattered, but every score in it must be used."""
    totals = {total.value for total in stated_totals(blocks)}
    for block in (each for each in blocks if isinstance(each, Paragraph)):
        for sentence in (each for each in _SENTENCE_END.split(block.text) if not is_aside(each)):
            scores = {parse_number(a or b) for a, b in _SCORE.findall(sentence)}
            # A sentence that is quoted for no criterion may give the points of the one beside it.
            rows = _quoted_in(sentence, draft)
            if not rows and len(sentence.split()) < _BARE_SCORE:
                rows = draft.rows
            if unused := scores - totals - {value for row in rows for value in _numbers(row)}:
                points = exact(max(each or 0 for each in unused))
                draft.doubts.append(f'The {points} in "{clipped(sentence, 150)}" was not used.')
        if _quoted_in(block.text, draft):
            draft.left_out.append(block.text)


def _quoted_in(text: str, draft: RubricDraft) -> list[DraftRow]:
    def is_quoted(row: DraftRow) -> bool:
        parts = (row.name, row.description, *(e.descriptor or e.name for e in row.levels))
        return any(_is_in(" ".join(words_of(in_digits(e))[:6]), text) for e in parts if e)

    return list(filter(is_quoted, draft.rows))


def _numbers(row: DraftRow) -> set[float | None]:
    ends = {value for level in row.levels for value in (level.score, level.low)}
    return ends | {row.weight.value if row.weight else None}
