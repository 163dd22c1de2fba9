"""An essay as a chain of words, each knowing which parts of speech it can be."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas

from grader.text.lexicon import load_pairs, ranks
from grader.text.words import GRAMMAR_WORDS


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


MODALS = listed(
    "can cannot can't could couldn't will won't would wouldn't should shouldn't must may might"
)
POSSESSIVES = listed("my your his her its our their")
DETERMINERS = POSSESSIVES | listed("a an the this these those every each some many most all both")
PREPOSITIONS = listed(
    "of in on at for with by from about into over between through during without among"
)
CONJUNCTIONS = listed("because if when while although though whereas unless but")
CLOSED = (GRAMMAR_WORDS | MODALS | PREPOSITIONS | DETERMINERS | CONJUNCTIONS) | listed(
    """like well still now then however yet one two three four five six seven eight nine ten near
    less least own same few several past per plus till until around under above below across
    against along behind beyond despite except inside outside since upon within today tomorrow
    yesterday tonight nowadays sometimes always never often ever else enough back away once twice
    something anything nothing everything someone anyone everyone somebody anybody nobody everybody
    percent moreover furthermore nevertheless therefore although whereas whether themselves"""
)
PROPER = listed(
    """english american americans british european europe africa african asia asian america canada
    mexico france french germany german russia russian spain spanish italy italian japan japanese
    chinese india indian australia england britain london paris sweden brazil monday tuesday
    wednesday thursday friday saturday sunday january february april june july september october
    november december christmas"""
)
_PLURALS = listed("people police")

_APOSTROPHES = str.maketrans("’´`\x92", "'" * 4)
_TOKEN = re.compile(r"[^\W_]+(?:['’´`\x92\-\u00ad][^\W_]+|[.,:]\d+)*|\n\s*\n|\S")
# Other people's words, and things that are not prose.
_NOT_OWN = re.compile(
    r"""^“[^“”]+” | ["“](?:[^"“”\n]|\n(?!\s*\n)){1,1500}["”] | «[^»]{1,1500}»
    | (?<![\w'’])['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,600}['’](?!\w)
    | \[[^\]\n]{1,80}\] | `[^`\n]{1,200}` | ^>.*
    | (?<!\S)(?=\S{0,200}?(?:[@/\\_=^√]|www\.|\.(?:com|org|net|gov|edu)\b))\S+
    | ^\W{0,8}(?i:works?\ cited|references|bibliography|sources)\W{0,8}$[\s\S]*""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class DictionaryEntry:
    """What the dictionary knows of a word, with Penn Treebank tags."""

    tags: frozenset[str] = frozenset()
    noun: str = ""  # its lemma, if it can be one
    verb: str = ""
    verbal: float = 0.0  # the share of its uses that are as a verb, and not as a noun


class Word:
    """A word or a punctuation mark. The chain's ends, and a quotation, are words with no text."""

    __slots__ = ("after", "before", "end", "entry", "lower", "start", "text")

    def __init__(self, text: str = "", start: int = 0) -> None:
        self.text, self.start, self.end = text, start, start + len(text)
        self.lower = text.lower().translate(_APOSTROPHES)
        self.before = self.after = self
        self.entry = entry(self.lower)

    def can_be(self, *tags: str) -> bool:
        return not self.is_name and not self.entry.tags.isdisjoint(tags)

    def only(self, *tags: str) -> bool:
        return self.can_be(*tags) and self.entry.tags.issubset(tags)

    @property
    def opens_sentence(self) -> bool:
        return self.before.text in (".", "?", "!") or self.before.text.isspace()

    @property
    def is_name(self) -> bool:
        return self.text[:1].isupper() and not self.opens_sentence

    @property
    def is_noun(self) -> bool:
        """Nearly always a noun, whatever else it can be."""
        return self.can_be("NN", "NNS") and not self.can_be("JJ", "RB") and self.entry.verbal < 0.3

    @property
    def is_verb(self) -> bool:
        return self.entry.verbal > 0.7 and not self.is_name and not self.can_be("JJ", "RB")

    @property
    def is_plural(self) -> bool:
        return self.can_be("NNS") and not self.can_be("NN")

    @property
    def is_singular(self) -> bool:
        return self.can_be("NN") and not self.can_be("NNS")

    @property
    def ends_phrase(self) -> bool:
        """No further noun follows, so "school" is not the start of "school buses"."""
        following = self.after
        return following.text in (".", "?", "!", ";", ":") or following.lower in _AFTER_A_NOUN


_AFTER_A_NOUN = (PREPOSITIONS | MODALS | CONJUNCTIONS) | listed(
    "to is are was were has have had who which that where i we they he she you the than as so do"
)


@dataclass(frozen=True)
class Slip:
    """A stretch of the essay, and what it should be."""

    start: int
    end: int
    fix: str  # empty where the word is surely wrong, but the right one is in doubt
    why: str = ""
    group: str = ""  # slips with the same one get a single note, however they are worded
    other_fix: str = ""
    topic: str = "Spelling"


Rule = Callable[[Word], Slip | None]


def replaced(word: Word, fix: str, why: str = "", group: str = "") -> Slip:
    return Slip(word.start, word.end, cased(fix, word.text), why, group)


def reworded(first: Word, last: Word, word: Word, fix: str, why: str) -> Slip:
    """A phrase whose words disagree, with one of them changed."""
    said, each = [], first
    while each.start <= last.start and not each.text.isspace():
        said.append(cased(fix, each.text) if each is word else each.text)
        each = each.after
    return Slip(first.start, last.end, " ".join(said), why)


def cased(fix: str, written: str) -> str:
    return fix[:1].upper() + fix[1:] if written[:1].isupper() else fix


def own_text(text: str) -> str:
    """The text at the same length, with what is not the writer's own prose blanked out."""
    return _NOT_OWN.sub(lambda found: "\0".ljust(len(found[0])), text)


def chain(text: str) -> list[Word]:
    words = [Word(found[0], found.start()) for found in _TOKEN.finditer(text)]
    for before, after in zip([Word("\n"), *words], [*words, Word("\n")], strict=True):
        before.after, after.before = after, before
    return words


@lru_cache(maxsize=20_000)
def entry(word: str) -> DictionaryEntry:
    if word in CLOSED or not word.isalpha():
        return DictionaryEntry()
    if word in _PLURALS:
        return DictionaryEntry(frozenset(["NNS"]), word)
    lemmas = {kind: found[0] for kind, found in getAllLemmas(word).items()}
    tags = {tag for kind, tag in (("ADJ", "JJ"), ("ADV", "RB")) if kind in lemmas}
    if lemmas.get("ADJ", word) != word:
        tags.add("JJR" if word.endswith(("er", "se")) else "JJS")
    if noun := lemmas.get("NOUN", ""):
        tags |= _number(word, noun)
    if verb := lemmas.get("VERB", ""):
        forms = getAllInflections(verb, "VERB")
        forms.setdefault("VBN", forms.get("VBD", ()))
        tags |= {tag for tag, spellings in forms.items() if word in spellings and tag != "VBP"}
        if (
            "VBD" in tags
            and word.endswith(("ed", "got", "lit", "nt", "mt", "pt", "lt"))
            and word != "went"
        ):
            tags.add("VBN")  # the list leaves out some spellings: "has got", "has learnt"
        if not tags & {"VB", "VBZ", "VBD", "VBN", "VBG"}:
            tags |= {"VB", "VBN"}  # a spelling whose form is not listed: "fulfil", "proven"
    return DictionaryEntry(frozenset(tags), noun, verb, _verbal(word, tags) if verb else 0.0)


def _number(word: str, lemma: str) -> set[str]:
    if word.endswith(("ics", "series", "species", "news", "means")) or word in _EITHER_NUMBER:
        return {"NN", "NNS"}
    return {"NN"} if word == lemma else {"NNS"}


# In British English a team "are"; and the data "is" or "are".
_EITHER_NUMBER = listed(
    """data media fish sheep deer aircraft spacecraft staff team family government class group
    audience public committee crew jury council majority minority youth couple rest half number lot
    variety odds range total percentage proportion offspring personnel cattle headquarters"""
)


def _verbal(word: str, tags: set[str]) -> float:
    if tags.isdisjoint(("NN", "NNS")) and not seen_after(("of", "a"), word):
        return 1.0
    subjects = "it he she who which" if "VBZ" in tags else "will can would not they we you i"
    as_verb = seen_after(subjects.split(), word)
    as_noun = seen_after(("the", "a", "an", "of", "their", "his"), word)
    return 2 * as_verb / (2 * as_verb + as_noun) if as_verb + as_noun else 0.5


def seen_after(firsts: Iterable[str], word: str) -> float:
    return sum(load_pairs().count(first, word) for first in firsts)


@lru_cache(maxsize=4096)
def inflected(lemma: str, tag: str) -> str:
    forms = getAllInflections(lemma, "NOUN" if tag.startswith("N") else "VERB")
    spellings = forms.get(tag) or (forms.get("VBD") if tag == "VBN" else None)
    if spellings and tag.startswith("V"):  # "woken", and not "waked"
        return str(min(spellings, key=lambda each: ranks().get(each, len(ranks()))))
    return str(spellings[0]) if spellings else ""
