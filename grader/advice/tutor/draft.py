"""Reading the Tutor's reply, and checking it. A problem is worded for the model, to put right."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from grader.advice.corrections.words import own_text
from grader.advice.tutor.brief import MOST_FIXES, Brief
from grader.domain.feedback import Feedback, Note
from grader.engines.llm.client import ModelClient, Request
from grader.engines.llm.dossier import quotable
from grader.engines.llm.guard import AskAgain, Guard, Outcome
from grader.engines.llm.notes import NoteLine, notes_and_steps, read_lines
from grader.engines.tasks import Trace
from grader.errors import EssayError
from grader.models.calls import Token
from grader.text.display import clipped, one_line, printable
from grader.text.language import is_english
from grader.text.quotes import EssayIndex, fold
from grader.text.words import GRAMMAR_WORDS, WORD, normalised, words_of

_MOST_PROBLEMS = 5  # to tell the model of at once
_LONGEST_REMARK = 600  # characters
_SHORTEST_QUOTE = 8  # letters
_GLOWING_FROM, _NO_HARSHNESS_FROM = 0.75, 0.9  # shares of a scale

_SCORE = re.compile(
    r"\d[\d.]* ?(?:/|out of) ?\d+|\b(?:full|top) marks|\b(?:score|grade|mark) of \w+"
    r"|\bdeserves? (?:an? )?(?:\w+ )?(?:score|grade|mark)|\b(?:scored?|earn\w*|level) \d+%?",
    re.IGNORECASE,
)
_GLOWING = re.compile(r"\b(?:excellent|outstanding|perfect|flawless|exceptional|brilliant)\b")
_HARSH = re.compile(r"\b(?:poor|poorly|weak|inadequate|unacceptable)\b")
_EMPTY_WORDS = """good great nice strong clear clearly clearer well job work done really effective
    effectively writing written essay sentence point idea ideas keep excellent start like love words
    add adding consider make try rephrase improve better specific detail details example examples
    support claim argument evidence next"""

_LONGEST_QUOTE, _MOST_CHANGED = 15, 3  # words
_PIECE = re.compile(rf"{WORD.pattern}|\S")
_FIGURE = re.compile(r"\d+")
_EITHER_MARK = {"'": "['’‘]", '"': '["“”]'}


class TutorGuard(Guard):
    name = "Tutor"

    def __init__(self, model: ModelClient, trace: Trace, request: Request, brief: Brief) -> None:
        super().__init__(model, trace, request)
        self._brief = brief

    async def write(self) -> Feedback:
        """Raises EssayError if no draft passes."""
        return TutorsDraft((await self.run_turn()).text, self._brief).feedback()

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if problems := TutorsDraft(text, self._brief).problems():
            raise AskAgain("\n".join([*problems[:_MOST_PROBLEMS], "Write all the lines again."]))
        return Outcome(text)

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        last = str(problem).partition("\n")[0]
        raise EssayError(f"No draft passed the checks. The last was sent back with: {last}")


class TutorsDraft:
    def __init__(self, reply: str, brief: Brief) -> None:
        self._brief, self._essay = brief, brief.result.essay.text
        self._index = EssayIndex(self._essay)
        mark = brief.standing.mark
        teachers = " ".join([*mark.comments.values(), mark.summary or ""])
        self._quotable = f"{teachers} {quotable(brief.result.rubric)}"
        lines = list(read_lines(printable(reply), brief.result.rubric, self._index))
        self._fixes = [each for each in lines if each.kind == "fix"]
        # A reason that is missing, or was not asked for, is not worth another call.
        self._lines = [
            self._mended(each)
            for each in lines
            if each.kind != "fix"
            if each.kind != "reason" or (each.remarks and each.dimension in brief.to_explain)
        ]

    def problems(self) -> list[str]:
        found = [problem for line in self._lines for problem in self._faults(line)]
        kinds = {line.kind for line in self._lines}
        wanted = {"summary": True, "praise": self._brief.to_praise, "advice": self._brief.to_advise}
        found += [
            f"There is no {kind.upper()} line. Write one, in the form that was shown."
            for kind, needed in wanted.items()
            if needed and kind not in kinds
        ]
        said = " ".join(remark for line in self._lines for remark in line.remarks)
        if not found and is_english(said) != is_english(self._essay):
            found.append("Write your remarks in the language of the essay.")
        return list(dict.fromkeys(found))

    def feedback(self) -> Feedback:
        """Of a draft with no problems."""
        notes, steps = notes_and_steps(self._lines, self._index)
        said = [each for each in self._lines if each.kind in ("summary", "reason")]
        reasons = {each.dimension.id: each.remarks[0] for each in said if each.dimension}
        summary = [each.remarks[0] for each in said if each.kind == "summary"][-1]
        fixes = _checked_fixes(self._fixes, self._brief)
        return self._brief.feedback(summary, notes, steps, reasons, fixes)

    def _mended(self, line: NoteLine) -> NoteLine:
        said = (
            self._index.requoted(remark, self._quotable, advises=place > 0)
            for place, remark in enumerate(line.remarks)
        )
        return replace(line, remarks=tuple(said))

    def _faults(self, line: NoteLine) -> Iterator[str]:
        if line.kind in ("praise", "advice"):
            allowed = self._brief.to_praise if line.kind == "praise" else self._brief.to_advise
            if line.dimension not in allowed:
                names = ", ".join(each.name for each in allowed) or "nothing"
                yield f"Write {line.kind.upper()} only for: {names}."
                return
            if not self._index.find(line.quote):
                yield f'"{clipped(line.quote)}" is not in the essay. Copy its words exactly.'
            elif len(fold(line.quote)) < _SHORTEST_QUOTE and line.quote.isascii():
                yield f'"{line.quote}" is too little. Quote a phrase or a sentence.'
        if len(list(filter(None, line.remarks))) < (2 if line.kind == "advice" else 1):
            yield f"A {line.kind.upper()} line is missing a part. Use the form that was shown."
            return
        for place, remark in enumerate(line.remarks):
            yield from self._remark_faults(remark, advises=place > 0)
        yield from self._tone_faults(line)

    def _remark_faults(self, remark: str, *, advises: bool) -> Iterator[str]:
        if len(remark) > _LONGEST_REMARK:
            yield "A remark is too long. Keep each to one or two sentences."
        for each in self._index.misquotations(remark, self._quotable, advises=advises):
            yield f'"{clipped(each.text)}" is not in the essay. Give only its own words as its own.'
        for found in _SCORE.finditer(remark):
            if fold(found[0]) not in fold(self._essay):
                yield f'Leave out "{found[0]}". Say nothing of scores.'

    def _tone_faults(self, line: NoteLine) -> Iterator[str]:
        said, share = " ".join(line.remarks).lower(), self._brief.share(line.dimension)
        if line.kind in ("praise", "summary"):
            against = _GLOWING if share < _GLOWING_FROM else None
            against = _HARSH if line.kind == "summary" and share >= _NO_HARSHNESS_FROM else against
            found = against.search(said) if against else None
            if found and found[0] not in self._essay.lower():
                yield f'"{found[0]}" goes against the score. Leave it out.'
        if line.dimension and line.quote and said.isascii():
            empty = {*_EMPTY_WORDS.split(), *words_of(line.dimension.name)}
            if len(set(words_of(said)) - GRAMMAR_WORDS - empty) < 3:
                yield f"The {line.kind} would fit any essay. Speak of what the quoted words say."


def _checked_fixes(lines: Iterable[NoteLine], brief: Brief) -> list[Note]:
    """The Tutor's corrections. One that code cannot place and bound is left out."""
    result = brief.result
    text, sources = result.essay.text, [one_line(each.text) for each in result.rubric.sources]
    own, notes = own_text(text), list[Note]()
    taken = [span for each in result.handout.corrections if (span := each.span(text))]
    for line in lines if brief.allows_fixes else ():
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
