"""Corrections of spelling and grammar in English, as notes for the margin.

A wrong correction costs a student's trust, so every rule is silent where it could be mistaken.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from grader.advice.corrections import nouns, phrases, verbs
from grader.advice.corrections.spelling import misspelling
from grader.advice.corrections.words import Rule, Slip, Word, chain, own_text
from grader.domain.essay import Essay
from grader.domain.feedback import Note
from grader.domain.rubric import Rubric
from grader.text.display import one_line
from grader.text.language import is_english
from grader.text.words import words_of

MOST_NOTES = 12  # or one in so many words, for a long essay:
WORDS_A_NOTE = 30

_RULES: list[tuple[Rule, str]] = [
    (rule, topic)
    for module in (phrases, verbs, nouns)
    for topic, rules in module.RULES.items()
    for rule in rules
]


def corrections(essay: Essay, rubric: Rubric) -> tuple[Note, ...]:
    """One note for each different mistake. In a weak essay, those that are made most often."""
    # Where the text was read from a picture or a damaged file, a slip may not be the writer's.
    if essay.flags.keys() & {"transcribed", "garbled"} or not is_english(essay.text):
        return ()
    found = list(slips(essay.text, _assigned_words(rubric)))
    # A writer who spells all else rightly probably knows the word that the dictionary doubts.
    misspelt = sum(slip.topic == "Spelling" for slip in found if slip.fix)
    if misspelt < min(2, essay.words // WORDS_A_NOTE // 2):
        found = [slip for slip in found if slip.fix]
    groups = defaultdict(list)
    for slip in found:
        written = essay.text[slip.start : slip.end]
        groups[slip.group or (written.lower(), slip.fix.lower())].append(slip)
    ranked = sorted(groups.values(), key=lambda group: (-len(group), not group[0].fix))
    kept = ranked[: max(MOST_NOTES, essay.words // WORDS_A_NOTE)]
    return tuple(_note(essay.text, group) for group in sorted(kept, key=lambda g: g[0].start))


def slips(text: str, accepted: Collection[str] = ()) -> Iterator[Slip]:
    words = chain(own_text(text))
    used = Counter([*accepted, *(word.lower for word in words)])
    accepted = {*accepted, *(word.lower for word in words if word.is_name)}
    clear_from = 0
    for word in words:
        # One slip can make its neighbour look wrong too.
        if word.before.start < clear_from or not word.text[0].isalpha():
            continue
        if slip := _slip_at(word, accepted, used):
            clear_from = slip.end if slip.why else 0
            yield slip


def _slip_at(word: Word, accepted: Collection[str], used: Counter[str]) -> Slip | None:
    for rule, topic in _RULES:
        if slip := rule(word):
            return replace(slip, topic=topic)
    slip = misspelling(word, accepted, used)
    return verbs.agreeing(word, slip) if slip else None


@lru_cache(maxsize=4)
def _assigned_words(rubric: Rubric) -> frozenset[str]:
    """The subject's own terms, which no dictionary need hold."""
    return frozenset(words_of(repr(rubric).replace("\\n", " ")))


def _note(text: str, group: list[Slip]) -> Note:
    slip = group[0]
    written = one_line(text[slip.start : slip.end])
    fixes = " or ".join(f"“{each}”" for each in (slip.fix, slip.other_fix) if each)
    said = [f"“{written}” → {fixes}." if fixes else f"“{written}”:", slip.why]
    if len(group) > 1:
        said.append("This comes up " + ("twice." if len(group) == 2 else f"{len(group)} times."))
    start, end = _unmistakable(text, slip.start, slip.end)
    return Note(
        text[start:end], "correction", " ".join(filter(None, said)), start=start, topic=slip.topic
    )


def _unmistakable(text: str, start: int, end: int) -> tuple[int, int]:
    """Takes in the words before, until a search for the quotation finds this place first."""
    for _ in range(3):
        if text.find(text[start:end]) == start:
            break
        if text[max(start - 2, 0) : start].rstrip(" ")[-1:] in (".", "?", "!", "\n"):
            end = found if (found := text.find(" ", end + 1)) > 0 else end
        else:
            start = max(text.rfind(" ", 0, start - 1), text.rfind("\n", 0, start - 1)) + 1
    return start, end
