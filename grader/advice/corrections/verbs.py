"""Verbs in the wrong form, or at odds with their subject. Each rule looks at one word."""

from dataclasses import replace

from grader.advice.corrections.words import (
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    Rule,
    Slip,
    Word,
    inflected,
    listed,
    replaced,
    reworded,
)

_TO_PLURAL = {
    "is": "are",
    "was": "were",
    "has": "have",
    "does": "do",
    "isn't": "aren't",
    "wasn't": "weren't",
    "hasn't": "haven't",
    "doesn't": "don't",
}
_TO_SINGULAR = {plural: singular for singular, plural in _TO_PLURAL.items()}
_ADVERBS = listed("not also always never often just really only still usually sometimes even")
_NEGATIVES = listed("don't doesn't didn't")
_THINKING = listed(
    """think thinks believe believes say says said know see seen show shows mean means feel clear
    fact argue obvious"""
)
_OPENERS = listed(
    """however moreover also so then therefore thus firstly secondly thirdly finally first second
    overall nowadays today sometimes furthermore example instance conclusion opinion hand result"""
)
_BEFORE_INFINITIVE = listed(
    "want wants wanted need needs have has had able order try tries tried decided likely"
)
_ONE = listed("a an the this every each my our their your his her")
_PLURAL_SUBJECTS = listed("i we they you")
_SINGULAR_SUBJECTS = listed("he she it everyone everybody someone somebody nobody")


def agreement(verb: Word) -> Slip | None:
    """Only where the subject plainly opens a clause and stands next to its verb."""
    subject = _skipping_adverbs(verb)
    if verb.is_name or verb.lower in ("cant", "wont") or not subject.text[:1].isalpha():
        return None
    # The slip may lie elsewhere: "costs is another reason", "the idea have going".
    if subject.is_plural and verb.lower in ("is", "was") and verb.after.lower == "another":
        return None
    if verb.lower == "have" and verb.after.can_be("VBG"):
        return None
    if plural := _as_plural(verb):
        if subject.lower == "i" and verb.lower in ("is", "was", "wasn't", "isn't"):
            return None
        if _is_plural_subject(subject, verb):
            return reworded(subject, verb, verb, plural, _goes_with(subject))
    elif (singular := _as_singular(verb)) and _is_singular_subject(subject, verb):
        slip = reworded(subject, verb, verb, singular, _goes_with(subject))
        if past := verb.entry.verb and inflected(verb.entry.verb, "VBD"):  # "it happen in 1960"
            return replace(slip, other_fix=reworded(subject, verb, verb, past, "").fix)
        return slip
    return None


def agreeing(word: Word, slip: Slip) -> Slip:
    """A spelling must not leave the verb wrong: "she dont" is not "she don't"."""
    subject = _skipping_adverbs(word)
    mended = Word(slip.fix, word.start)
    mended.before, mended.after = word.before, word.after
    other = (_TO_SINGULAR | _TO_PLURAL).get(slip.fix)
    if other and agreement(mended):
        return replace(slip, fix=other, why=_goes_with(subject))
    if slip.fix == "don't" and subject.before.lower in ("a", "an"):  # however the noun is spelt
        return replace(slip, fix="doesn't", why=_goes_with(subject))
    return slip


def _goes_with(subject: Word) -> str:
    noun = subject.before if subject.lower == "who" else subject
    noun = noun.before.before if noun.lower in ("them", "us") else noun
    return f"The verb has to match “{noun.text}”."


def _as_plural(verb: Word) -> str:
    return _TO_PLURAL.get(verb.lower) or (verb.entry.verb if verb.can_be("VBZ") else "")


def _as_singular(verb: Word) -> str:
    if verb.lower in _TO_SINGULAR:
        return _TO_SINGULAR[verb.lower]
    present = verb.can_be("VB") and not verb.can_be("VBD", "VBN")
    return inflected(verb.entry.verb, "VBZ") if present else ""


def _is_plural_subject(subject: Word, verb: Word) -> bool:
    if subject.lower in ("we", "they") and (verb.lower in _TO_PLURAL or not verb.can_be("NNS")):
        return True  # before a noun, "they" may be a slip for "their"
    if subject.lower in _PLURAL_SUBJECTS:
        return opens_clause(subject) and (verb.is_verb or not verb.can_be("NNS"))
    if subject.lower in ("them", "us"):
        return (
            subject.before.lower == "of"
            and subject.before.before.lower in ("many", "both")
            and not verb.is_noun
        )
    if subject.lower == "who":  # "which" may stand for a whole clause
        before = _phrase_start(subject.before).before
        counted = before.text.isdigit() or before.lower in PREPOSITIONS
        return subject.before.is_plural and not counted
    sure = verb.lower in _TO_PLURAL or verb.is_verb or _takes_object(verb)
    first = _phrase_start(subject)
    plural = subject.is_plural and (subject.is_noun or first.lower in DETERMINERS - {"this"})
    return sure and plural and opens_clause(first, subject)


def _is_singular_subject(subject: Word, verb: Word) -> bool:
    wished = verb.lower in ("were", "weren't")  # "if it were"
    if subject.lower in _SINGULAR_SUBJECTS:
        if subject.lower in ("he", "she") and verb.lower == "don't":
            return True
        # Before "that", an adjective has lost its "is": "it true that".
        plain = not verb.can_be("RB", "JJ") or (_takes_object(verb) and verb.after.lower != "that")
        return plain and not wished and opens_clause(subject)
    if subject.lower == "this":
        sure = verb.lower in _TO_SINGULAR or verb.after.lower in ("that", "the", "a", "us", "me")
        return sure and not wished and not verb.is_noun and opens_clause(subject)
    first = _phrase_start(subject)
    noun = subject.is_noun or (verb.lower in _TO_SINGULAR and not subject.can_be("JJ", "VBG"))
    if not (subject.is_singular and (noun or subject.before is first) and not subject.can_be("JJ")):
        return False
    if not opens_clause(first, subject) or first.lower not in _ONE:
        return False  # in "computer are", it is the noun that is wrong
    if verb.lower in _TO_SINGULAR:
        return verb.lower not in ("are", "were") or first.lower in ("a", "an", "every", "each")
    return verb.is_verb or _takes_object(verb)


def _takes_object(verb: Word) -> bool:
    return verb.after.lower in ("the", "a", "an", "us", "them", "me", "their", "our", "that")


def _skipping_adverbs(verb: Word) -> Word:
    word = verb.before
    adverb = word.lower in _ADVERBS or (word.only("RB") and word.lower.endswith("ly"))
    return word.before if adverb else word


def _phrase_start(noun: Word) -> Word:
    """Back over adjectives and one more noun to the determiner: "the new line graph"."""
    word = noun.before if noun.before.is_noun and noun.before.is_singular else noun
    while word.before.can_be("JJ") and not word.before.can_be("VBG", "VB"):
        if word.opens_sentence:
            return word
        word = word.before
    return word.before if word.before.lower in DETERMINERS else word


def opens_clause(first: Word, noun: Word | None = None) -> bool:
    before = first.before
    if noun and first.can_be("VBG", "VB") and first is not noun:
        return False  # "Reading books is", "Help students is"
    joined = before.lower in ("and", "but", "so") and (
        before.opens_sentence or before.before.text == ","
    )
    if first.opens_sentence or (joined and not noun) or before.lower in CONJUNCTIONS - {"but"}:
        return True
    if before.lower == "that":
        return before.before.lower in _THINKING or before.before.text in ("is", "so", ",")
    opener = before.before if before.text == "," else before
    if first.lower in ("he", "she", "it", "everyone", "everybody") and before.lower in (
        ",",
        "but",
        "so",
    ):
        return True
    return opener.lower in _OPENERS and (before.text == "," or opener.opens_sentence)


def there_is(verb: Word) -> Slip | None:
    if verb.before.lower != "there" or verb.before.before.lower in ("out", "over", "up", "in"):
        return None
    what = verb.after.after if verb.after.lower in ("no", "some", "also") else verb.after
    plural = what.lower in ("many", "several", "two", "three", "few") or (
        what.is_plural and what.is_noun and not what.after.is_noun
    )
    if verb.lower in ("is", "was") and plural:
        return replaced(verb, _TO_PLURAL[verb.lower], "More than one thing follows.")
    return None


def after_helper(verb: Word) -> Slip | None:
    """ "Can goes", "didn't went", "want to played"."""
    if not verb.entry.verb or verb.can_be("VB") or verb.is_name:
        return None
    helper = _skipping_adverbs(verb)
    negated = helper.lower in ("do", "does", "did") and verb.before.lower == "not"
    modal = helper.lower in MODALS and helper.before.lower not in DETERMINERS | {"free", "of"}
    sure = helper.before.lower in _BEFORE_INFINITIVE or (verb.only("VBD") and verb.is_verb)
    infinitive = helper.lower == "to" and sure
    if not (negated or modal or infinitive or helper.lower in _NEGATIVES) or helper.is_name:
        return None
    asks = helper.opens_sentence or helper.before.lower in ("how", "why", "what", "only", "nor")
    if asks or verb.can_be("JJ", "RB", "VBG") or verb.is_noun or verb.lower == "got":
        return None
    if verb.can_be("VBN") and not _takes_object(verb):
        return None  # it may be "be" that is missing: "would bored"
    why = f"After “{helper.lower}”, use the plain form of the verb."
    return reworded(helper, verb, verb, verb.entry.verb, why)


def participle(verb: Word) -> Slip | None:
    """ "Has went". After "be", it is as often the "be" that is wrong: "be succeed"."""
    if not verb.can_be("VB", "VBD") or verb.can_be("VBN", "JJ", "RB"):
        return None
    helper = _skipping_adverbs(verb)
    if helper.lower not in ("have", "has", "had", "haven't", "hasn't", "having"):
        return None
    # A noun may follow "has", even before "the": "has practice the same day".
    sure = helper.before.lower != "to" and not verb.can_be("NN")
    fix = inflected(verb.entry.verb, "VBN")
    why = f"This is the form that follows “{helper.lower}”."
    return reworded(helper, verb, verb, fix, why) if sure and fix else None


RULES: dict[str, tuple[Rule, ...]] = {
    "Subjects and verbs that agree": (agreement, there_is),
    "Verb forms": (after_helper, participle),
}
