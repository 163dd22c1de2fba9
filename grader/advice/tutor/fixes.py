"""The Tutor's corrections. One that code cannot place and bound is left out."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from grader.advice.corrections.words import own_text
from grader.domain.feedback import Note
from grader.domain.result import Result
from grader.engines.llm.notes import Line
from grader.text.display import one_line
from grader.text.words import WORD, normalised

MOST_FIXES = 8
_LONGEST_QUOTE, _MOST_CHANGED = 15, 3  # words
_PIECE = re.compile(rf"{WORD.pattern}|\S")
_FIGURE = re.compile(r"\d+")
_EITHER_MARK = {"'": "['’‘]", '"': '["“”]'}


def takes_fixes(result: Result) -> bool:
    """In a transcription, a slip may be the reader's and not the writer's."""
    return "transcribed" not in result.essay.flags


def checked_fixes(lines: Iterable[Line], result: Result) -> list[Note]:
    text, sources = result.essay.text, [one_line(each.text) for each in result.rubric.sources]
    own, notes = own_text(text), list[Note]()
    taken = [span for each in result.handout.corrections if (span := each.span(text))]
    for line in lines if takes_fixes(result) else ():
        (fix, *why), place = line.remarks, _place(line.quote, text)
        if place is None or not _is_small(line.quote, fix):
            continue
        (start, end), written = place.span(), one_line(place[0])
        is_quoted = own[start:end] != place[0] or any(written in each for each in sources)
        if not is_quoted and all(end <= first or last <= start for first, last in taken):
            said = " ".join([f"“{written}” → “{fix}”.", *why])
            notes.append(Note(place[0], "correction", said, start=start))
            taken.append((start, end))
    return notes[:MOST_FIXES]


def _place(quote: str, text: str) -> re.Match[str] | None:
    """To the letter, since the slip may be a capital or a comma."""
    words = normalised(quote).split()
    exact = r"\s+".join("".join(_EITHER_MARK.get(c, re.escape(c)) for c in w) for w in words)
    found = list(re.finditer(rf"(?<![A-Za-zÀ-ž]){exact}(?![A-Za-zÀ-ž])", text)) if words else []
    # A word or two may be wrong in one place and right in another.
    return found[0] if len(found) == 1 or (found and len(words) > 2) else None


def _is_small(quote: str, fix: str) -> bool:
    before, after = _PIECE.findall(normalised(quote)), _PIECE.findall(normalised(fix))
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    changed = sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
    is_brief = bool(after) and len(quote.split()) <= _LONGEST_QUOTE
    keeps_figures = _FIGURE.findall(quote) == _FIGURE.findall(fix)
    return is_brief and keeps_figures and quote != fix and changed <= _MOST_CHANGED
