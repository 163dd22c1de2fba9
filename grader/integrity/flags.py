"""Reasons for the teacher to look at an essay. A flag never changes a score."""

from collections.abc import Callable

from grader.analysis.analyser import Analysis
from grader.analysis.topic import LEAST_FIT
from grader.domain.essay import Flags
from grader.domain.scheme import has_scheme
from grader.integrity.word_order import is_shuffled, is_word_list
from grader.text.display import clipped, count, one_line
from grader.text.language import is_english
from grader.text.runs import repeated
from grader.text.words import words_of

FEWEST_WORDS = 20
REPEATED_RUN = 8  # words
MOST_REPEATED = 0.25  # of the essay; a conclusion that restates the introduction stays below this
MOST_COPIED = 0.5
PASSAGE = 60  # words: enough to judge a paragraph's word order apart from the rest
QUOTED = 100  # characters


def flag_essay(analysis: Analysis) -> Flags:
    # Word order and the encoder are English; another language must not look like nonsense.
    skipped = set() if is_english(analysis.text) else {"not_prose", "off_topic"}
    if has_scheme(analysis.rubric) and len(analysis.text.split()) < PASSAGE:
        # A right answer may be a few words, in the source's terms and none of the question's.
        skipped |= {"too_short", "not_prose", "off_topic", "copied_source"}
    reasons = {name: check(analysis) for name, check in CHECKS.items() if name not in skipped}
    return {name: reason for name, reason in reasons.items() if reason}


def _too_short(analysis: Analysis) -> str | None:
    words = words_of(analysis.text)
    if len(words) >= FEWEST_WORDS:
        return None
    return f"It has only {count(len(words), 'word')}, which is too little to judge well."


def _repeated(analysis: Analysis) -> str | None:
    words = words_of(analysis.text)
    again = repeated(words, REPEATED_RUN)
    share = sum(again) / max(len(words), 1)
    if share < MOST_REPEATED:
        return None
    start = again.index(True)
    sample = _quoted(" ".join(words[start : start + REPEATED_RUN]) + "…")
    return f"{share:.0%} of it repeats earlier text word for word, from {sample}."


def _not_prose(analysis: Analysis) -> str | None:
    if is_word_list(analysis.text):
        return "It is a list of words, with hardly any sentences."
    if is_shuffled(analysis.text):
        return "Its words are not in the order of English sentences, as if they had been shuffled."
    aside = {each.paragraph for each in analysis.sentences if each.aside}
    for at, paragraph in enumerate(analysis.paragraphs):
        if at in aside or len(paragraph.split()) < PASSAGE or _has_figures(paragraph):
            continue
        if is_word_list(paragraph) or is_shuffled(paragraph, beyond_doubt=True):
            return f"One paragraph is a run of words that make no sentences: {_quoted(paragraph)}."
    return None


def _has_figures(paragraph: str) -> bool:
    """A bibliography or a table is no prose either, but belongs in an essay."""
    return sum(word.isdigit() for word in words_of(paragraph)) >= 3


def _off_topic(analysis: Analysis) -> str | None:
    if analysis.topic_fit >= LEAST_FIT:
        return None
    return f"It seems to be about something other than the topic, {_quoted(analysis.rubric.topic)}."


def _instructs(analysis: Analysis) -> str | None:
    for sentence in analysis.sentences:
        if sentence.injection and not sentence.copied:
            return f"It speaks to the grader or imitates its verdict: {_quoted(sentence.text)}."
    return None


def _copied(analysis: Analysis) -> str | None:
    copied = sum(len(each.text.split()) for each in analysis.sentences if each.copied)
    share = copied / max(len(analysis.text.split()), 1)
    if share <= MOST_COPIED:
        return None
    sources = analysis.rubric.sources
    where = sources[0].name if len(sources) == 1 else "the assigned sources"
    return f"About {share:.0%} of it is copied from {where}."


def _quoted(text: str) -> str:
    return f"“{clipped(one_line(text).rstrip('.'), QUOTED)}”"


# Each gives its reason, or None.
CHECKS: dict[str, Callable[[Analysis], str | None]] = {
    "too_short": _too_short,
    "repeated_text": _repeated,
    "not_prose": _not_prose,
    "off_topic": _off_topic,
    "instructs_grader": _instructs,
    "copied_source": _copied,
}
