"""Words that sound alike, and set phrases, where the words beside them leave no doubt."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from grader.advice.corrections.words import (
    DETERMINERS,
    PREPOSITIONS,
    Rule,
    Slip,
    Word,
    cased,
    entry,
    listed,
    replaced,
)

_THAN = "“Than” compares, and “then” is about time."
_THEIR = "“Their” means belonging to them."

# Under each reason: what is written, with the wrong words in brackets, and their fix.
_PHRASES = {
    "“Of” only sounds like “have” here.": {
        "should|could|would|must|shouldn't|couldn't|wouldn't [of] !course": "have",
    },
    _THEIR: {
        "[their] is|are|was|were|isn't|aren't|wasn't|would|could|should": "there",
        "is|are|was|were [their] a|an|any": "there",
        "[there|they're] own": "their",
    },
    "“They’re” means “they are”.": {
        "[their] not|a|the|gonna": "they're",
    },
    "“It’s” means “it is”, and “its” means belonging to it.": {
        "[its] a|an|the|not|because|been|like|too|so|okay|ok": "it's",
        "[its] important|hard|easy|good|better|possible|true|bad|going to|that|for": "it's",
        "[it's] own": "its",
        "of|for|with|from|on|in|by [it's] !a": "its",
    },
    "“You’re” means “you are”, and “your” means belonging to you.": {
        "[your] a|an|the|not|going|gonna|in|at|on|someone|wondering": "you're",
        "[you're] own": "your",
    },
    _THAN: {
        "less|rather|better|worse|fewer|higher|lower|bigger|larger|easier [then]": "than",
        "more [then] !they": "than",  # "if they fall even more then they will stop"
        "and [than] i|you|we|they|he|she|it": "then",
    },
    "“Too” means more than enough.": {
        "is|are|was|were|be|way|it's [to] much|many|late|hard|young|hot|big": "too",
        "[to] much .|,|out|work|time|homework|pressure|stress": "too",
    },
    "“Loose” is the opposite of “tight”.": {
        "to|will|can|could|would|might|may [loose]": "lose",
        "[loosing]": "losing",
    },
    "“Affect” is the verb, and “effect” the noun.": {
        "an|big|huge [affect]": "effect",
        "will|can|could|would|may|might|not [effect] the|their|your|our|you|them|us": "affect",
    },
    "“Weather” is rain and sun.": {"[weather] or not": "whether"},
    "It is one word.": {
        "[them|their|there selves|selfs]": "themselves",
        "[my self] .|,|and|to|in": "myself",
        "[with out] !of": "without",
        "[now a days]": "nowadays",
        "[now adays]": "nowadays",
    },
    "It is two words.": {
        "[alot]": "a lot",
        "[inspite]": "in spite",
        "[incase]": "in case",
        "[noone]": "no one",
    },
    "It needs an apostrophe.": {"[todays]": "today's", "[everyones]": "everyone's"},
    "This is the usual wording.": {
        "even [thought|tough] it|they|there|i|you|we|he|she": "though",
        "is|are|was|were|you're [suppose] to": "supposed",
        "is|are|was|were|be|get [use] to": "used",
        "depend|depends|depending|depended [from|of]": "on",
        "[despite of|on]": "despite",
        "[in] the internet ,|.|and|for": "on",
        "[in] the other hand ,": "on",
        "[on|for] my opinion": "in",
        "according [with]": "to",
        "pay|pays|paying|paid attention [on|at]": "to",
        "[in] average ,|.": "on",
        "[am|is|are agree]": "agree",
        "[discuss about]": "discuss",
        "solution [of] this|the problem": "to",
        "want|wants|wanted [be]": "to be",
        "listen|listening [music]": "to music",
        "[most of] people|students|countries|children": "most",
        "[in|on] the same time ,": "at",
        "dear [principle]": "principal",
        "if|when|that|as|so|think|thank|because|what|do [u]": "you",
        "[lifes]": "lives",
        "[percents]": "percent",
        "two|three|four|five|ten|few|many [year] ago|later": "years",
        "[the both] !of": "both",
        "[in|at] the one hand": "on",
        "[one] the other hand": "on",
        "to|can|will|should|must [chose]": "choose",
        "is|are|was|were|be [showed]": "shown",
        "[other] believe|say|argue|claim|disagree": "others",
    },
}
_THINKING = listed(
    """think thinks believe believes say says sure clear claim argue suppose know seen see shows
    show means obvious noticeable agree understand conclude notice consider admit seems said true
    interesting evident believed considered noticed known think mention note suggest hope"""
)
_WITH_THE = listed("USA UK USSR EU Netherlands Internet") | {
    "Middle East",
    "European Union",
    "United States",
    "United Kingdom",
}
_ANYONE = listed("people those someone anyone everyone person students men women children")
_LINKS = (
    *("however", "moreover", "furthermore", "nevertheless", "firstly", "secondly", "thirdly"),
    *("for example", "for instance", "in conclusion", "first of all", "on the other hand"),
)
_SUBJECTS = listed("i we you they he she it there the this these people some")


@dataclass(frozen=True)
class _Phrase:
    before: list[str]
    wrong: list[str]
    after: list[str]
    fix: str
    why: str


def set_phrase(word: Word) -> Slip | None:
    for phrase in _by_first_word().get(word.lower, ()):
        last = _matching(word, phrase.wrong, "after")
        if (
            last
            and not word.is_name
            and _matching(word.before, phrase.before[::-1], "before")
            and _matching(last.after, phrase.after, "after")
        ):
            return Slip(word.start, last.end, cased(phrase.fix, word.text), phrase.why)
    return None


def _matching(word: Word, slots: list[str], direction: str) -> Word | None:
    """The last word of the match. A slot lists its choices, or after "!" the one that it bars."""
    last = word
    for slot in slots:
        if word.lower == slot[1:] if slot[0] == "!" else word.lower not in slot.split("|"):
            return None
        last, word = word, getattr(word, direction)
    return last


@cache
def _by_first_word() -> dict[str, list[_Phrase]]:
    index = defaultdict(list)
    for why, fixes in _PHRASES.items():
        for pattern, fix in fixes.items():
            before, wrong, after = (part.split() for part in pattern.replace("]", "[").split("["))
            for first in wrong[0].split("|"):
                index[first].append(_Phrase(before, wrong, after, fix, why))
    return index


def their(word: Word) -> Slip | None:
    """ "With there phones", "there car is"."""
    noun = word.after
    is_noun = noun.is_noun or (noun.lower.endswith("'s") and entry(noun.lower[:-2]).noun)
    if word.lower not in ("there", "they're") or not is_noun or noun.can_be("VBG", "VBN"):
        return None
    if word.lower == "they're":
        owned = word.before.lower in PREPOSITIONS or (word.before.is_verb and noun.ends_phrase)
        return replaced(word, "their", _THEIR) if owned and not word.opens_sentence else None
    if word.before.lower in ("is", "are", "was", "were", "isn't", "out", "over", "up", "down"):
        return None
    if noun.can_be("VBZ") and word.before.lower not in PREPOSITIONS and not word.before.is_verb:
        return None  # "there remains"
    return replaced(word, "their", _THEIR)


def double_comparative(word: Word) -> Slip | None:
    more = word.before
    if (more.lower, True) not in (("more", word.can_be("JJR")), ("most", word.can_be("JJS"))):
        return None
    if word.after.can_be("NNS") or word.is_noun:
        return None  # "more older people"
    why = f"“{word.text.title()}” already means “{more.lower}”."
    return Slip(more.start, word.end, cased(word.text, more.text), why)


def comma_before_that(word: Word) -> Slip | None:
    verb = word.before.before
    if word.lower != "that" or word.before.text != "," or verb.lower not in _THINKING:
        return None
    if verb.before.before.text == "," or word.after.lower in ("is", "was"):
        return None  # "It is true, I think, that"
    if verb.before.before.lower in ("what", "as"):
        return None  # "what I say, that"
    return Slip(verb.start, word.end, f"{verb.text} that", "No comma goes before “that” here.")


def comma_after_link(word: Word) -> Slip | None:
    if not word.opens_sentence:
        return None
    for link in _LINKS:
        if (last := _matching(word, link.split(), "after")) and last.after.lower in _SUBJECTS:
            fix = f"{link.capitalize()}, {'I' if last.after.text == 'i' else last.after.text}"
            why = f"A comma follows “{link}” at the start of a sentence."
            return Slip(word.start, last.after.end, fix, why, "link")
    return None


def missing_the(word: Word) -> Slip | None:
    last = word.after if f"{word.text} {word.after.text}" in _WITH_THE else word
    name = word.text if last is word else f"{word.text} {last.text}"
    in_list = last is not word and word.before.text == "," and last.after.lower in (",", "and")
    governed = word.before.lower in PREPOSITIONS | {"and", "than", "that"}
    if name not in _WITH_THE or not (governed or in_list):
        return None
    if not (last.ends_phrase or last.after.lower in (",", "and")):
        return None
    return Slip(word.start, last.end, f"the {name}", "This name takes “the”.")


def comma_before_who(word: Word) -> Slip | None:
    """ "People, who smoke": the clause says which people, so it cannot be set apart."""
    noun = word.before.before
    if word.lower != "who" or word.before.text != "," or noun.lower not in _ANYONE:
        return None
    if noun.before.lower in DETERMINERS - {"some", "many"} or noun.before.can_be("JJ", "VBG"):
        return None
    why = "No comma goes before a “who” that says which ones you mean."
    return None if noun.before.is_name else Slip(noun.start, word.end, f"{noun.text} who", why)


RULES: dict[str, tuple[Rule, ...]] = {
    "Words that are easily confused": (set_phrase, their),
    "Comparatives": (double_comparative,),
    "Commas": (comma_before_that, comma_before_who, comma_after_link),
    "Articles": (missing_the,),
}
