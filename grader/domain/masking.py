"""Hiding the class's names in what is sent to a model, and putting them back in its reply."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import count

from grader.domain.essay import Essay, Flags
from grader.domain.rubric import Rubric
from grader.text.lexicon import is_ordinary, ranks
from grader.text.names import spellings
from grader.text.words import UNSPACED

_STAND_IN = re.compile(r"\[Name(?: \d+)?\]")

# Alone, these are part of many people's names, or of none.
_NO_NAME = frozenset(
    """
    al and bin da das de del della den der di do dos du el ibn jr la le of sr st ter the van von
    anon anonymous default group student pupil team essay answer question final draft summary
    """.split()  # noqa: SIM905
)
_WORD = re.compile(rf"[^\W\d_{UNSPACED}]+")
_JOIN = re.compile(r",? ?|[-'’_.]| [A-Za-z]\.? ")
_FREQUENT = 1000  # a word of this rank, such as "will" or "mark", often opens a sentence
_MANY_MENTIONS = 3  # a name that is used so often may be what the essay is about

Run = list[re.Match[str]]


class Trust(IntEnum):
    """How sure it is that a word is part of somebody's name."""

    POSSIBLE = 0  # macbeth.docx; the Rome of romeroana
    LIKELY = 1  # Mira Okafor.docx; the Ana of romeroana
    GIVEN = 2


class Roster:
    """The names, ids and addresses that a class's hand-ins gave, and the names that it studies."""

    def __init__(self, essays: Sequence[Essay], rubric: Rubric) -> None:
        self.parts: dict[str, dict[str, Trust]] = defaultdict(dict)  # by spelling and essay id
        for essay in essays:
            for part, trust in _parts(essay):
                for spelling in spellings(part):
                    known = self.parts[spelling]
                    known[essay.id] = max(trust, known.get(essay.id, trust))
        whole = {each for essay in essays for each in _said_of(essay) if _is_distinctive(each)}
        patterns = map(_literally, sorted(whole, key=len, reverse=True))
        self.whole = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        self.set_work = repr(rubric).replace("\\n", "\n")
        users = Counter(
            name
            for text in {essay.text for essay in essays}  # a team's counts once
            for name in {_key(run) for run, _ in self.runs(text) if len(run) == 1}
        )
        many = max(_MANY_MENTIONS, len(essays) / 3)
        self.subjects = {name for name, used_by in users.items() if used_by >= many}
        for run, _ in self.runs(self.set_work):
            self.subjects |= {_key(run), *(_key([word]) for word in run if word[0][0].isupper())}

    def runs(self, text: str) -> list[tuple[Run, dict[str, Trust]]]:
        """Parts of one name that stand together, as "Okafor, Mira J." does, and whose it may be."""
        found: list[tuple[Run, dict[str, Trust]]] = []
        for word in _WORD.finditer(text):
            owners = {k: v for s in spellings(word[0]) for k, v in self.parts.get(s, {}).items()}
            run, before = found[-1] if found else ([], {})
            shared = {
                key: min(trust, before[key]) for key, trust in owners.items() if key in before
            }
            if shared and _goes_on(run[-1], word):
                found[-1] = [*run, word], shared
            elif owners:
                found.append(([word], owners))
        return [(run, owners) for run, owners in found if _could_be_a_name(run)]


class Mask:
    """For one essay's requests. Each spelling has a stand-in, so a quotation comes back whole."""

    def __init__(self, roster: Roster, essay: Essay) -> None:
        self._roster, self._text, self._writer = roster, essay.text, essay.id
        self._mentions = Counter(
            _key(run) for run, _ in roster.runs(essay.text) if not _stands_alone(run)
        )
        numbered = (f"[Name {n}]" if n > 1 else "[Name]" for n in count(1))
        self._unused = (each for each in numbered if each not in essay.text)
        self._stand_ins: dict[str, str] = defaultdict(lambda: next(self._unused))
        self.used = False
        # This also fixes the numbers, whichever request comes first.
        self.hides_words = "[Name" in self.hide(essay.text)

    def hide(self, text: str) -> str:
        text = self._roster.whole.sub(lambda found: self._stand_ins[found[0]], text)
        pieces, done = [], 0
        for run in self._names_in(text):
            start, end = run[0].start(), run[-1].end()
            pieces += [text[done:start], self._stand_ins[text[start:end]]]
            done = end
        return "".join([*pieces, text[done:]])

    def restore(self, text: str) -> str:
        names = {stand_in: name for name, stand_in in self._stand_ins.items()}
        return _STAND_IN.sub(lambda found: names.get(found[0], found[0]), text)

    @property
    def flags(self) -> Flags:
        """Where a model was kept from a name that may be the essay's subject."""
        hidden = {_key(run) for run in self._names_in(self._text)} if self.used else ()
        often = sorted(each.title() for each in hidden if self._mentions[each] >= _MANY_MENTIONS)
        reason = (
            f"The model was not shown {', '.join(often)}, as a student has that name; "
            "if the essay is about them, name them in the rubric's `topic`."
        )
        return {"name_masked": reason} if often else {}

    def _names_in(self, text: str) -> Iterator[Run]:
        for run, owners in self._roster.runs(text):
            trust = max(owners.values())
            is_own = self._writer in owners
            if self._is_subject(run, trust):
                continue
            if len(run) > 1 or not is_ordinary(run[0][0].lower()):
                is_name = not run[0][0].islower() or (trust and (is_own or len(run) > 1))
            else:
                is_name = is_own and self._is_meant_as_a_name(run[0], owners[self._writer])
            if is_name:
                yield run

    def _is_subject(self, run: Run, trust: Trust) -> bool:
        """Juliet Park is hidden, but not the Juliet whom the rubric or the class speaks of."""
        if trust == Trust.GIVEN and len(run) > 1:
            return False
        is_dwelt_on = trust == Trust.POSSIBLE and self._mentions[_key(run)] >= _MANY_MENTIONS
        return is_dwelt_on or _key(run) in self._roster.subjects

    def _is_meant_as_a_name(self, word: re.Match[str], trust: Trust) -> bool:
        """Of an everyday word: "Ask Will" and "Will, see me", but not "Will it work?"."""
        text, lower = word.string, word[0].lower()
        if _stands_alone([word]):
            return True
        if not word[0].istitle() or (trust == Trust.POSSIBLE and _uses(self._text, lower)):
            return False
        before = text[max(0, word.start() - 4) : word.start()].rstrip(" \"'“‘”’(")
        opens_sentence = before[-1:] in ".!?\n" and text[word.end() : word.end() + 1] not in ",'’"
        return not (
            opens_sentence and (ranks().get(lower, _FREQUENT) < _FREQUENT or _uses(text, lower))
        )


def _said_of(essay: Essay) -> list[str]:
    return [essay.student or "", essay.id, *essay.aliases]


def _parts(essay: Essay) -> Iterator[tuple[str, Trust]]:
    for said in _said_of(essay):
        if re.fullmatch(r"[0-9a-f]{12}", said):  # an id that was made from the text
            continue
        bare = re.sub(r"@.*|\.(docx?|odt|rtf|pdf|txt|html)$", "", said)
        spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", bare)
        words = [word.lower() for word in _WORD.findall(spaced)]
        proper = [w for w in words if len(w) > 2 and w not in _NO_NAME and not is_ordinary(w)]
        is_given = said == essay.student or (
            said in essay.aliases and not re.search(r"[\d@.]", said)
        )
        is_likely = len(proper) > 1 or any(word not in ranks() for word in proper)
        trust = Trust.GIVEN if is_given else Trust(is_likely)
        yield from ((word, trust) for word in (*words, *_WORD.findall(bare)))
        whole = words if is_given else proper
        if len(whole) == 1 and (is_given or is_likely):
            yield from _run_together(whole[0], essay.text)


def _run_together(name: str, text: str) -> Iterator[tuple[str, Trust]]:
    """The parts that okaformira or mokafor may be made of. Canvas puts the given name last."""
    for size in range(3, len(name)):
        yield name[:size], Trust.POSSIBLE
        yield name[-size:], Trust.POSSIBLE if is_ordinary(name[-size:]) else Trust.LIKELY
    for word in filter(str.istitle, set(_WORD.findall(text))):
        is_inside = len(word) > 3 and any(each in name for each in spellings(word))
        if is_inside or word.lower() in (name[:2], name[-2:]):
            yield word, Trust.POSSIBLE


def _is_distinctive(said: str) -> bool:
    """Essay 12 may well say "12", and a row called "venus" may be about Venus."""
    if said.isdigit():
        return len(said) >= 5 and not said.endswith("000")
    if re.fullmatch(f"[{UNSPACED}가-힣 ]{{2,}}", said):
        return True
    return len(said) >= 5 and " " not in said and bool(re.search(r"[\d@]", said))


def _literally(said: str) -> str:
    if re.match(f"[{UNSPACED}가-힣]", said):
        return said.replace(" ", " ?")
    return rf"(?<!\w)(?<!\d[.,]){re.escape(said)}(?!\w|[.,]\d)"


def _goes_on(before: re.Match[str], word: re.Match[str]) -> bool:
    """As in "Ana de la Cruz" and "mira okafor", but not "Ana, de" or "Mira will"."""
    gap, pair = word.string[before.end() : word.start()], (before[0], word[0])
    small = [each for each in pair if each.islower()]
    is_prose = len(small) == 1 and small[0] not in _NO_NAME and is_ordinary(small[0])
    moves_on = before[0] == word[0] or (gap == ", " and word[0].islower())
    return bool(_JOIN.fullmatch(gap)) and not (is_prose or moves_on)


def _could_be_a_name(run: Run) -> bool:
    words = [word[0] for word in run if len(word[0]) > 1 and word[0].lower() not in _NO_NAME]
    is_prose = all(word.islower() and is_ordinary(word) for word in words)
    return bool(words) and (not is_prose or _stands_alone(run))


def _stands_alone(run: Run) -> bool:
    """On a line of its own, as a signature."""
    text, start, end = run[0].string, run[0].start(), run[-1].end()
    before = text[max(0, start - 8) : start].lower()
    starts_line = not before or before.endswith(("\n", "by ", "name: "))
    return starts_line and text[end : end + 1] in ("", "\n")


def _uses(text: str, word: str) -> bool:
    return bool(re.search(rf"\b{word}\b", text))


def _key(run: Run) -> str:
    return " ".join(word[0].lower() for word in run)
