"""Comparing people's names, as an LMS, a sheet or a file name spells them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from grader.text.display import printable

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_APOSTROPHES = str.maketrans("", "", "'’ʼ`")
_NOT_IN_FILE_NAMES = re.compile(r'[\s/\\:*?"<>|_]+')


@dataclass(frozen=True)
class Name:
    words: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> Self:
        text = unicodedata.normalize("NFKC", text).casefold().translate(_APOSTROPHES)
        letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
        return cls(tuple("".join(letters).split()))

    @property
    def plain_words(self) -> list[str]:
        return [_unaccented(word) for word in self.words]

    @property
    def spellings(self) -> set[str]:
        """Two names can only be the same if they share one of these."""
        forms = [each.split() for each in spellings(" ".join(self.words))]
        return {each for w in forms for each in (" ".join(sorted(w)), *_run_together(w))} - {""}

    def same_as(self, other: "Name") -> bool:
        """The whole name, in any order. One side may have lost its accents or its spaces."""
        return any(
            bool(_run_together(ours) & _run_together(theirs))
            if 1 in (len(ours), len(theirs))
            else sorted(ours) == sorted(theirs)
            for ours, theirs in self._comparable(other)
        )

    def fits(self, other: "Name") -> bool:
        """Enough to confirm an id, though not to find a student: one name holds the other."""
        pairs = (map(set, each) for each in self._comparable(other))
        return self.same_as(other) or any(one <= two or two <= one for one, two in pairs)

    def may_be(self, other: "Name") -> bool:
        """The loosest test: all of one is in the other, as with Mira, M. Okafor and okaformira."""
        return any(
            all(word in "".join(whole) for word in part)
            for pair in self._comparable(other)
            for part, whole in (pair, pair[::-1])
        )

    def _comparable(self, other: "Name") -> list[tuple[list[str], list[str]]]:
        ours, theirs = " ".join(self.words), " ".join(other.words)
        if not (ours and theirs):
            return []
        # Where both have accents, the accents are part of the name: Hùng is not Hưng.
        if not (ours.isascii() or theirs.isascii()):
            return [(ours.split(), theirs.split())]
        return [(one.split(), two.split()) for one in spellings(ours) for two in spellings(theirs)]


def spellings(name: str) -> set[str]:
    """In plain small letters: Müller is muller or mueller."""
    if name.isascii():
        return {name.lower()}
    name = name.casefold()
    return {_unaccented(name), _unaccented(name.translate(_SPELT_OUT))}


def file_name(text: str) -> str:
    name = _NOT_IN_FILE_NAMES.sub(" ", printable(text))
    return name.encode()[:200].decode(errors="ignore").strip(" .~") or "Feedback"


def _run_together(words: list[str]) -> set[str]:
    """Canvas's ZIP writes Mira Okafor as okaformira."""
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _unaccented(word: str) -> str:
    parts = unicodedata.normalize("NFD", word.translate(_PLAIN_LETTERS))
    return "".join(each for each in parts if not unicodedata.combining(each))
