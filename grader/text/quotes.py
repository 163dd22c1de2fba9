"""Looking quotations up in the essay."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.text.display import one_line
from grader.text.words import UNSPACED

_ATTRIBUTED = r"""(?<!if[ ])(?<!so[ ])(?<!can[ ])(?<!could[ ])(?<!sure[ ])(?<!time[ ])
      \b(?:you|it|essay|writer|student)[ ](?:also[ ]|only[ ]|then[ ])?
      (?:say|said|wr[io]te|cite|quote|mention|claim|state|argue|call|use|open|begin|end)[sd]?\b
    | ^\W*(?:says|cites|quotes)\b"""
# The words just before a place in the essay, as in 'Add a reason after "…"'.
_POINTED_AT = r"""\b(?:after|before|beside|behind|about|for|from|in|(?<!instead[ ])(?<!lines[ ])of
    | change|replace|swap|cut|delete|remove|split|fix|revise|rewrite|expand|move|explain|support
    | your[ ](?:\w+[ ]){0,2}(?:sentence|phrase|line|words?|claim|point|quotation))\W*$"""
_OFFERED = r"""\b(?:try|trying|add|adding|insert|consider|ask|imagine|suppose|instead|rather[ ]than
    | can|could|may|might|should|would|needs?|mean|meant|next[ ]time|if|make[ ]sure|so[ ]it)\b
    | \W*\b(?:start|begin|open)[ ]your(?:[ ]\w+){0,2}[ ](?:sentence|line)\W*$
    | (?:^|[,:;]|\b(?:and|then|or))\W*(?:write|say|use|start|begin|open|end|close|finish|put|link
      | join|introduce|think|answer|change|replace|rewrite|make|give|name|show|tell)\b
    | (?:\bnever|\bnot|n['’]t)[ ](?:say|write|use|include)
    | \b(?:no|without|lacks?|missing)\b(?:[ ]an?|.*\b(?:like|such[ ]as))?\W*$"""
_CUE = re.compile(
    f"(?P<attributed>{_ATTRIBUTED})|(?P<place>{_POINTED_AT})|{_OFFERED}", re.I | re.VERBOSE
)
_LISTED = re.compile(r"[\s,]*(?:and|or)?\s*", re.I)
_IN_ITS_PLACE = re.compile(r"\W*(?:to|for|with|as|into|not|is|becomes|→|->|\()\W*", re.I)
_WOULD_DO = re.compile(
    r"[\s,]*(?:(?:would|could|might|will)\b(?! be \w+ (?:with|if))"
    r"|(?:is|reads|works) (?:\w+er\b|more))",
    re.I,
)


def is_attributed(before: str) -> bool:
    """In so many words, as by "You write"."""
    cues = list(_CUE.finditer(before))
    return bool(cues and cues[-1]["attributed"])


def is_claimed(before: str, after: str, previous: bool | None, *, otherwise: bool) -> bool:
    """`before` and `after` are the sentence's words as far as any other quotation.

    `previous` is the answer for the sentence's last quotation, if it has had one.
    """
    if previous is not None and _LISTED.fullmatch(before):
        return previous
    if previous is not None and _IN_ITS_PLACE.fullmatch(before):
        return False
    if cues := list(_CUE.finditer(before)):
        return bool(cues[-1]["attributed"] or cues[-1]["place"])
    return otherwise and not _WOULD_DO.match(after)


_SIGNS = "\u0300-\u036f\u0900-\u0963\u0971-\u0dff"  # accents, and the vowels of Indian scripts
# Not `words.WORD`: a quotation may end inside "town's" but not inside 9.5, and is found in place.
_WORD = re.compile(f"[{UNSPACED}]|\\d+(?:[.,]\\d+)+|(?:[^\\W_{UNSPACED}][{_SIGNS}]*)+")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_MARK = re.compile('["“”„«»「」『』]')
_INSIDE = r"(?:[^'‘’\n]|(?<=\w)['’](?=\w))"
# In single marks, where an apostrophe is inside a word; or a line that starts with ">".
_OTHERWISE_QUOTED = re.compile(
    rf"(?<![\w'’])['‘](?=\S)(?!\d0s\b)((?:{_INSIDE}|(?<=s)['’](?= \w{_INSIDE}*+(?<=\S)['’]))+)"
    r"(?<=\S)['’](?!\w)|^[ \t]*>[ \t]*(\S.*)",
    re.M,
)
_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")
_SENTENCE_END = re.compile(r"""[.!?。]+["”»')]*\s+|\n+""")
_SHORTEST_PIECE = 3  # words; shorter scraps joined by dots could be made to say anything
_MOST_INNER_MARKS = 8
_SHORTEST_NEAR = 5  # words
_NEARLY = 0.75  # the share of words in common, in order, that makes a near-quotation


def fold(text: str) -> str:
    """Letters and digits alone, so that case, spacing and punctuation make no difference."""
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def _plain(word: str) -> str:
    if word[0].isdigit():  # 1,000 is 1000, but 9.5 is not 95
        word = _THOUSANDS.sub("", word).replace(",", ".")
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


@dataclass(frozen=True)
class Quotation:
    start: int  # where it stands in the reply, marks included
    end: int
    text: str
    found: tuple[str, ...]  # the essay's own words; none if they are not there

    @property
    def is_term(self) -> bool:
        """So short that it may name a word, or suggest one, and claim nothing of the essay."""
        return len(_WORD.findall(self.text)) < _SHORTEST_PIECE


class EssayIndex:
    def __init__(self, text: str) -> None:
        self.text = text
        # Offsets in the folded text at which a word starts or ends, and where that is in the essay.
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        words, offset = [], 0
        for match in _WORD.finditer(text):
            words.append(_plain(match[0]))
            self._starts[offset] = match.start()
            offset += len(words[-1])
            self._ends[offset] = match.end()
        self._words, self._folded = words, "".join(words)

    def find(self, quote: str) -> tuple[str, ...]:
        """The essay's wording of a quote: one passage, or one for each piece between dots."""
        if whole := self._locate(quote, 0):
            return (whole[0],)
        pieces = [piece for piece in _ELLIPSIS.split(quote) if fold(piece)]
        found, offset = [], 0
        for piece in pieces:
            place = self._locate(piece, offset)
            if place is None or len(_WORD.findall(piece)) < _SHORTEST_PIECE:
                return ()
            found.append(place[0])
            offset = place[1]
        return tuple(found)

    def nearest(self, quote: str) -> str | None:
        """The passage that this misquotes, if most of their words are shared, in order."""
        wanted = _words(quote)
        if len(wanted) < _SHORTEST_NEAR:
            return None
        _, middle, size = SequenceMatcher(None, wanted, self._words, False).find_longest_match()
        first = max(middle + size - 2 * len(wanted), 0)
        around = self._words[first : middle + 2 * len(wanted)]
        blocks = SequenceMatcher(None, wanted, around, False).get_matching_blocks()
        runs = [each for each in blocks if each.size > 1]  # one word in common is chance
        if not runs:
            return None
        start, end = runs[0].b, runs[-1].b + runs[-1].size
        shared = sum(each.size for each in blocks if start <= each.b < end)
        if shared < _NEARLY * max(len(wanted), end - start):
            return None
        starts, ends = list(self._starts.values()), list(self._ends.values())
        start += first
        # Words that differ at the opening may be the essay's "I don't", which must not be lost.
        for _ in range(runs[0].a and runs[0].a + _SHORTEST_PIECE):
            if start and not _SENTENCE_END.search(self.text, ends[start - 1], starts[start]):
                start -= 1
        return self.text[starts[start] : ends[first + end - 1]]

    def _locate(self, quote: str, offset: int) -> tuple[str, int] | None:
        wanted = fold(quote)
        start = self._folded.find(wanted, offset) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            # Whole words only: "fair" is not a quotation of "unfair".
            if start in self._starts and end in self._ends:
                exact = quote.strip()
                passage = self.text[self._starts[start] : self._ends[end]]
                return (exact if passage in exact and exact in self.text else passage), end
            start = self._folded.find(wanted, start + 1)
        return None

    def quotations(self, reply: str) -> list[Quotation]:
        marks = [match.start() for match in _MARK.finditer(reply)]
        quotations = []
        while marks:
            quotation = self._quotation(reply, marks[0], marks[1:] or [len(reply)])
            if fold(quotation.text):
                quotations.append(quotation)
            marks = [mark for mark in marks if mark >= quotation.end]
        for match in _OTHERWISE_QUOTED.finditer(reply):
            text = match[1] or match[2]
            apart = all(match.end() <= it.start or it.end <= match.start() for it in quotations)
            if apart and fold(text):
                quotations.append(Quotation(*match.span(), text, self.find(text)))
        return sorted(quotations, key=lambda each: each.start)

    def _quotation(self, reply: str, opening: int, closings: list[int]) -> Quotation:
        """A quoted passage may hold quotation marks of its own, so try the widest reading first."""
        for closing in reversed(closings[: _MOST_INNER_MARKS + 1]):
            text = reply[opening + 1 : closing]
            ends_a_quote = reply[closing - 1] != " " and not reply[closing + 1 :][:1].isalnum()
            if ends_a_quote and (found := self.find(text)):
                return Quotation(opening, closing + 1, text, found)
        text = reply[opening + 1 : closings[0]]
        return Quotation(opening, closings[0] + 1, text, self.find(text))

    def true_quotes(self, reply: str) -> tuple[str, ...]:
        found = (passage for each in self.quotations(reply) for passage in each.found)
        return tuple(dict.fromkeys(filter(self._is_evidence, found)))

    def _is_evidence(self, passage: str) -> bool:
        """One word shows nothing, unless it stands alone, as a short answer may."""
        alone = rf"(?:^|[.!?:;,])\W*{re.escape(passage)}\s*(?:[.!?:;,]|$)"
        return len(_WORD.findall(passage)) > 1 or bool(re.search(alone, self.text, re.M))

    def mended(self, reply: str, others: str) -> str:
        """A Student's answer, with the essay's own words in place of each near-quotation.

        A term, or words of `others`, such as the rubric's, lose their marks if not in the essay.
        """
        for each in reversed(self.quotations(reply)):
            if each.found:
                continue
            if near := self.nearest(each.text):
                reply = reply[: each.start] + in_quotes(near) + reply[each.end :]
            elif each.is_term or fold(each.text) in fold(others):
                reply = reply[: each.start] + each.text + reply[each.end :]
        return reply

    def misquotations(self, remark: str, others: str, *, advises: bool = False) -> list[Quotation]:
        """What a remark gives as the essay's words, though they are not.

        It may quote `others`, such as the rubric. One that `advises` is likelier to offer words.
        """
        quotations, false = self.quotations(remark), []
        for start, end in _sentences(remark, quotations):
            claimed = None
            for each in (each for each in quotations if start <= each.start < end):
                before, after, start = remark[start : each.start], remark[each.end : end], each.end
                claimed = is_claimed(before, after, claimed, otherwise=not advises)
                is_question = each.text.rstrip().endswith("?")
                is_excused = each.is_term or is_question or fold(each.text) in fold(others)
                if claimed and not each.found and (is_attributed(before) or not is_excused):
                    false.append(each)
        return false

    def requoted(self, remark: str, others: str, *, advises: bool = False) -> str:
        """With the essay's own words in place of each misquotation that comes near to them."""
        for each in reversed(self.misquotations(remark, others, advises=advises)):
            if near := self.nearest(each.text):
                remark = remark[: each.start] + in_quotes(near) + remark[each.end :]
        return remark

    def checked(self, remark: str, others: str, *, advises: bool = False) -> str:
        """Requoted, and less any sentence that still misquotes the essay."""
        remark = self.requoted(remark, others, advises=advises)
        false = self.misquotations(remark, others, advises=advises)
        return self.without(remark, lambda start, end: any(start <= f.start < end for f in false))

    def without(self, reply: str, is_unwanted: Callable[[int, int], bool]) -> str:
        """The reply, less each sentence whose start and end are unwanted."""
        spans = _sentences(reply, self.quotations(reply))
        return "".join(reply[a:b] for a, b in spans if not is_unwanted(a, b)).strip()

    def without_invented(self, answer: str) -> str:
        """The answer, less each sentence that holds a quotation which is not in the essay."""
        invented = [each.start for each in self.quotations(answer) if not each.found]
        return self.without(answer, lambda start, end: any(start <= at < end for at in invented))


def _sentences(reply: str, quotations: Sequence[Quotation]) -> list[tuple[int, int]]:
    ends = [
        match.end()
        for match in _SENTENCE_END.finditer(reply)
        if not any(each.start < match.end() < each.end for each in quotations)
        if not reply[match.end() :][:1].islower() or "\n" in match[0] or match[0][1:].isspace()
    ]
    return list(zip([0, *ends], [*ends, len(reply)], strict=True))


def in_quotes(passage: str) -> str:
    inner = _MARK.sub("'", one_line(passage))
    return f'"{inner}"'


_NUMBERS = r"Q\d{1,3}(?:(?:[,;][ ]?|,?[ ]and[ ]|[-–/])Q?\d{1,3})*\b"
_CITATION = re.compile(
    rf"""(?P<quoted>"[^"]*"|“[^”]*”|‘[^’]*’)
    | [ ]?[(\[](?:see[ ]|in[ ]|from[ ])?(?:essay[,;][ ])?{_NUMBERS}(?:[,;][ ]essay)?[)\]]""",
    re.VERBOSE,
)


def without_citations(remark: str, essay: str) -> str:
    """Only those in brackets go, since any other is part of its sentence."""

    def kept(found: re.Match[str]) -> str:
        # An essay on a company's year may itself speak of Q3.
        return found[0] if found["quoted"] or re.findall(r"Q\d+", found[0])[0] in essay else ""

    return _CITATION.sub(kept, remark).strip()
