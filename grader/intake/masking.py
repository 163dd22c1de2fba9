"""Taking a student's name out of their essay, so that it is graded blind."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

MASK = "[Name]"

# Alone, these are part of many people's names, or of none.
_PARTICLES = frozenset(
    """
    al and bin da das de del della den der di do dos du el ibn jr la le of sr st ter the van von
    anonymous default group student team
    """.split()  # noqa: SIM905
)
# Names that are also everyday words, and so may open a sentence that is not about the student.
_EVERYDAY = frozenset(
    """
    an april art august autumn best bill black brown can case chance chase cook dawn day do drew
    early even faith free frank go good grace grant gray green guy he her hope house hunter joy
    just justice king law liberty little long love low ma man many mark max may me miles more much
    my new no nor on or page park pat patience power price read rich river rose said say short sky
    small so son soon still strong summer sun to too way well west white will win winter wise wood
    you young
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_JOINS = re.compile(r",? ?|[-'’_]|\. ?")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LONGEST_NAME = 6  # words
_MOST_MENTIONS = 2  # of a guessed name; more, and it is the subject: Rome, in romeroana's essay


def mask(text: str, names: Iterable[str] = (), ids: Iterable[str] = (), squashed: str = "") -> str:
    """`squashed` is a name with its spaces gone and the surname first, as Canvas gives it."""
    for known_id in ids:
        if _is_distinctive(known_id):
            text = re.sub(rf"(?<![\w.,]){re.escape(known_id)}(?!\w|[.,]\d)", MASK, text, flags=re.I)
    parts = {_fold(part) for name in names for part in _WORD.findall(name)}
    if not parts and not squashed:
        return text
    words = list(_WORD.finditer(text))
    parts |= _parts_of(_fold("".join(_WORD.findall(squashed))), words, text)
    pieces, done = [], 0
    for run in _runs(words, parts, text):
        if _is_name(run, text):
            pieces += [text[done : run[0].start()], MASK]
            done = run[-1].end()
    return "".join([*pieces, text[done:]])


def _is_distinctive(known_id: str) -> bool:
    """Essay 12 may well say "12", and a row called "venus" may be about Venus."""
    if known_id.isdigit():
        return len(known_id) >= 5 and not known_id.endswith("000")
    return len(known_id) >= 5 and " " not in known_id and bool(re.search(r"[\d@.]", known_id))


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _parts_of(squashed: str, words: list[re.Match[str]], text: str) -> set[str]:
    """The words of this essay that make up "okaformira"."""
    if not squashed:
        return set()
    folded = [_fold(word[0]) for word in words]
    for start in (place for place, word in enumerate(folded) if word in squashed):
        run: list[str] = []
        for word in folded[start : start + _LONGEST_NAME]:
            if len(word) == 1 and word not in squashed:
                continue  # a middle initial
            run.append(word)
            if any("".join(run[turn:] + run[:turn]) == squashed for turn in range(len(run))):
                return set(run)
    # The whole name is not there, but a capitalised word may be its beginning or its end.
    lower_case = {word[0] for word in words if word[0].islower()}
    mentions = Counter(folded)
    return {
        part
        for word, part in zip(words, folded, strict=True)
        if word[0][0].isupper()
        and part not in lower_case
        and mentions[part] <= _MOST_MENTIONS
        and 3 + _opens_sentence(word, text) <= len(part) <= len(squashed) - 2
        and (squashed.startswith(part) or squashed.endswith(part))
    }


def _runs(words: list[re.Match[str]], parts: set[str], text: str) -> list[list[re.Match[str]]]:
    """Parts of the name that stand together, such as "Okafor, Mira" or "Mira J. Okafor"."""
    runs: list[list[re.Match[str]]] = []
    for word in words:
        if _fold(word[0]) not in parts:
            continue
        gap = text[runs[-1][-1].end() : word.start()] if runs else "\n"
        if runs and len(runs[-1]) >= _LONGEST_NAME:
            gap = "\n"
        ends_sentence = gap == ". " and len(runs[-1][-1][0]) > 1
        moves_on = gap == ", " and word[0].islower()
        if (_JOINS.fullmatch(gap) and not (ends_sentence or moves_on)) or re.fullmatch(
            r" ([A-Z]\.?|[a-z]\.) ", gap
        ):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _is_name(run: list[re.Match[str]], text: str) -> bool:
    """Will Long is masked, but not "it will take long" or "Will it work?"."""
    parts = {_fold(word[0]) for word in run}
    proper = {part for part in parts - _PARTICLES if len(part) > 1 or not part.isascii()}
    capitalised = not all(word[0].islower() for word in run)
    if not proper:
        return False
    if len(parts) > 1:
        return capitalised or bool(proper - _EVERYDAY) or _stands_alone(run, text)
    if _stands_alone(run, text):
        return True
    return capitalised and not (proper <= _EVERYDAY and _opens_sentence(run[0], text))


def _stands_alone(run: list[re.Match[str]], text: str) -> bool:
    before = text[max(0, run[0].start() - 8) : run[0].start()].lower()
    after = text[run[-1].end() : run[-1].end() + 1]
    return after in ("", "\n") and (not before or before.endswith(("\n", "by ", "name: ")))


def _opens_sentence(word: re.Match[str], text: str) -> bool:
    before = text[max(0, word.start() - 4) : word.start()].rstrip(" \"'“‘”’(")
    return not before or before[-1] in ".!?\n"
