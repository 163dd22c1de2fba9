"""Whether an essay is about the topic that was set.

Nearness to the topic means little by itself, as some topics are near to everything. So the topic
has to hold its own against a list of other subjects, and its own words count in its favour.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from grader.analysis.encoder import Vectors, load_encoder, unit
from grader.analysis.prose import Prose
from grader.domain.rubric import Rubric
from grader.text.display import one_line
from grader.text.language import is_first_person
from grader.text.words import root, words_of

_SUBJECTS = """school rules and what the principal should decide; homework, projects and exams;
    teachers and students in the classroom; learning online; school sports, clubs and activities;
    getting good grades; school uniforms and lunches; college and careers; volunteering and helping
    the community; asking other people for advice; my family and my home; a day with my friends;
    a childhood memory; a holiday trip; waiting for something; a funny thing that happened;
    moving to a new country; animals and pets; food and cooking; exercise and health; computers and
    the internet; social media; mobile phones; robots and artificial intelligence; video games and
    television; cars and driving; road accidents and safety; cities and public transport; pollution
    and climate change; energy and electricity; government, elections and voting; a war in history;
    ancient civilisations; slavery and civil rights; money, business and jobs; poverty and
    inequality; books and libraries; music, films and art; space and the planets; a science
    experiment; plants, cells and living things; buildings and engineering; aircraft and flying;
    ships and the sea; crime and punishment; what a character in a story feels and learns; the
    meaning of a poem; a play by Shakespeare; how an author supports a claim; religion and beliefs;
    feelings and emotions; weather and landscape; a hard journey; farms and gardens; medicine and
    disease; drugs and alcohol; freedom of speech; success, failure and attitude; playing in a
    match; language and culture"""
_NOT_THE_SUBJECT = """the and for are but not you your yours our all any can had has have was were
    who what when where which why how that this these those with from into about than then them they
    their there his her its she him would could should will may might must does did been being one
    some more most each every other such also only very well whether while during because against
    between both either least over under out off write essay paragraph words explain describe argue
    argument persuade persuasive support position view opinion detail details evidence example
    examples specific information read article passage passages excerpt text author story reason
    reasons use using people time know tell true letter readers take way idea ideas discuss analyse
    analyze response student students make think someone something include sure give part
    respond reading readings week class unit question questions prompt assignment chapter summarise
    summarize summary main central theme themes claim claims thesis literary device devices develop
    develops character characters novel poem book argumentative narrative analysis short final draft
    topic answer following below above source sources cite quote quotations page pages paragraphs
    introduction conclusion clear clearly own compare contrast reflect reflection studied"""
# A topic that leaves the subject to the writer cannot be missed.
_FREE_CHOICE = re.compile(
    r"\b(?:of your (?:own )?(?:choice|choosing)|(?:choose|pick|select) (?:an?|one|any|your)|"
    r"(?:an?|any) (?:\w+ ){0,2}?(?:topic|subject|issue|book|novel|poem|text|work) "
    r"(?:that |which )?(?:you|matters|interests)|"
    r"(?:on|about) (?:an?|any) (?:\w+ ){0,2}?(?:topic|subject|issue)|anything you)\b"
)
_ASKS_FOR_STORY = re.compile(
    r"\b(?:(?:write|tell)\w* (?:\w+ ){0,2}?(?:an?|the|your) (?:\w+ ){0,2}?(?:story|narrative)|"
    r"narrate|"
    r"(?:an?|one) (?:\w+ )?(?:time|moment|day|event|experience|memory|occasion|person|place)"
    r" (?:when|that|who|where|in|from|you)|personal (?:essay|narrative|statement))\b"
)
# Nor can one about the writer, whose life may hold any subject.
_ABOUT_THE_WRITER = re.compile(
    r"\b(?:tell us|yourself|personal (?:essay|statement)|"
    r"why (?:\w+ ){0,2}?you (?:should|deserve|are|want|wish|would be)|"
    r"why (?:should|do|are) (?:you|we) (?:be|get|receive|deserve|want|choose|select|apply\w*)|"
    r"your (?:\w+ )?(?:life|background|identity|goals?|ambitions?|experiences?|strengths|"
    r"achievements?|accomplishments?|journey|future)|"
    r"(?:challenge|obstacle|hardship|setback|failure)s? (?:that )?you)\b"
)
_PAST = re.compile("was|were|had|did|didn't|wasn't|said|went|got|came|saw|told|took|asked")

FEWEST_WORDS = 20
USUAL_NAMES = 10  # a topic with more words of its own than this meets some of them by chance
FULL_LENGTH = 120  # words; a shorter answer has less room to show its subject
STORY_PAST = 0.025  # the share of those past-tense words in a text that tells a story
SOURCE_SAMPLE = 2000  # characters


class TopicFeatures(NamedTuple):
    nearness: float  # of the essay's three nearest sentences to the topic
    naming: float  # how often it uses the topic's own words
    likeness: float  # whether it leans towards the same subjects as the topic does
    rival: float  # the essay's nearness to the nearest of the other subjects
    commonness: float  # the topic's nearness to them: a common topic is near to many essays
    brevity: float
    story: float  # a story about courage may be about anything, and never name it


# Rounded from benchmarks/fit_topic.py, with the allowance for stories doubled.
WEIGHTS = TopicFeatures(15.0, 7.0, 9.0, -13.0, -8.0, 1.5, 4.0)
LEAST_FIT = 0.5  # about one honest essay in a hundred falls below it


@dataclass(frozen=True, eq=False)
class _Topic:
    vectors: Vectors  # the topic, the words that name its subject, and each source
    stems: frozenset[str]
    leaning: Vectors  # its nearness to each of the other subjects
    story: bool
    personal: bool


def fit(prose: Prose, rubric: Rubric) -> float:
    """The higher, the surer it is that the essay is on the topic. Infinite if it cannot be off."""
    found = features(prose, rubric)
    return np.inf if found is None else float(np.dot(WEIGHTS, found))


def features(prose: Prose, rubric: Rubric) -> TopicFeatures | None:
    """None where the subject is the writer's to choose, or the essay has too few words."""
    topic = _read_topic(rubric)
    words = [word for each in prose.words for word in each]
    if topic is None or len(words) < FEWEST_WORDS:
        return None
    if topic.personal and is_first_person(words):
        return None
    nearness = (prose.vectors @ topic.vectors.T).max(axis=1)
    leaning = _other_subjects() @ prose.meaning
    named = sum(root(word) in topic.stems for word in words) / len(words)
    past = sum(bool(_PAST.fullmatch(word)) for word in words) / len(words)
    return TopicFeatures(
        nearness=float(np.sort(nearness)[-3:].mean()),
        naming=(named * min(1, USUAL_NAMES / len(topic.stems))) ** 0.5,
        likeness=float(np.corrcoef(leaning, topic.leaning)[0, 1]),
        rival=float(leaning.max()),
        commonness=float(topic.leaning.max()),
        brevity=max(0, 1 - len(words) / FULL_LENGTH),
        story=topic.story * (1 + min(1, past / STORY_PAST)) / 2,
    )


@lru_cache(maxsize=32)
def _read_topic(rubric: Rubric) -> _Topic | None:
    wording = " ".join(words_of(rubric.topic))
    common = _NOT_THE_SUBJECT.split()
    named = [word for word in wording.split() if word[2:].isalpha() and word not in common]
    if not named or _FREE_CHOICE.search(wording):
        return None
    analyses = [each.text[:SOURCE_SAMPLE] for each in rubric.sources]
    vectors = load_encoder().encode([rubric.topic, " ".join(named), *analyses])
    return _Topic(
        vectors,
        frozenset(map(root, named)),
        _other_subjects() @ unit(vectors.sum(axis=0)),
        bool(_ASKS_FOR_STORY.search(wording)),
        bool(_ABOUT_THE_WRITER.search(wording)),
    )


@lru_cache(maxsize=1)
def _other_subjects() -> Vectors:
    return load_encoder().encode([one_line(each) for each in _SUBJECTS.split(";")])
