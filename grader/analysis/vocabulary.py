"""Telling a rubric's words about writing ("thesis") from its words about a subject ("privacy")."""

import re
from typing import Literal

from grader.text.sentences import plain
from grader.text.words import GRAMMAR_WORDS, stem, words_of

Part = Literal[
    "thesis", "reasons", "evidence", "explanation", "counter", "rebuttal", "lead", "conclusion"
]
Trait = Literal[
    "overall",
    "organization",
    "cohesion",
    "syntax",
    "vocabulary",
    "phraseology",
    "grammar",
    "conventions",
]


# Words that only frame a question or a descriptor, and say nothing of what is wanted.
_FRAME = """essay writer writing write written author response paper piece say said tell show give
    given make made take use look offer present provide include mention discuss describe explain
    consider address deal treat examine explore identify name state note see demonstrate display one
    two three several multiple various least well fully partly barely hardly clearly really thing
    way something someone anything whole own like get go come put keep need want try seem able them
    themselves itself within across beyond throughout toward upon whether either both few little
    good strong weak poor excellent adequate effective appropriate sufficient enough limited basic
    thorough thoughtful insightful sophisticated skilful skillful proficient consistent mostly often
    quality level high full complete main key major important specific relevant clear general
    overall understand understanding ability skill attempt meet expectation require requirement"""
_CRAFT = """position thesis claim stance opinion view viewpoint perspective point idea argue
    argument arguable argumentation reason reasoning logic logical justify support evidence example
    detail fact figure statistic quote quotation cite citation source reference text textual passage
    article excerpt read reader audience purpose task prompt question answer topic subject focus
    content develop development elaborate elaboration depth deep analyse analyze analysis analytical
    interpret interpretation commentary explanation evaluate evaluation synthesis synthesize
    critical thought insight original originality creative convince persuade persuasive compelling
    credible accurate accuracy precise relevance counterargument counterclaim counter oppose
    opposition objection rebut rebuttal refute concede concession acknowledge respond disagree agree
    side balance weigh alternative fairly believe matter follow lead bear connect connection link
    relate compare comparison contrast introduce introduction open opening hook grab engage begin
    start end ending close closure conclude conclusion summary summarise summarize restate body
    paragraph sentence structure organise organize organization organisation order sequence
    transition flow coherent coherence cohesion clarity unity central maintain sustain establish
    convey communicate express expression illustrate back choose select integrate significance
    significant meaning mean message theme lesson context possible literary literature device
    technique craft form word vocabulary diction style voice tone mood imagery image symbol
    symbolism metaphor figurative rhetorical appeal line scene poem novel play story narrative
    narrator plot event happen conflict climax resolution resolve turn build reach character
    characterization characterisation protagonist dialogue setting sensory seen heard smell touch
    vivid description descriptive bring pace pacing reflect reflection realise realize retell create
    grammar spelling punctuation convention mechanics usage fluency concept comprehension inference
    infer assignment holistic score criterion criteria sophistication achievement completeness
    completion effort engagement application apply theory course mastery contextualization
    contextualisation situation complexity nuance implication assumption element aspect component
    section part cover coverage scope breadth range variety extend extent expand substantiate
    illustration anecdote case stay digress digression preview capture curiosity draw error mistake
    free format formatting layout presentation mla apa bibliography scholarly academic formal tense
    verb noun adjective phrase phrasing wording register personality imagination insightfulness
    persuasiveness effectiveness relevancy unify arrange arrangement progression progress outline
    frame framing premise assertion assert contention defend defensible justification judgment
    judgement rationale critique inquiry exposition discussion treatment fulfil fulfilment
    fulfillment adhere adherence instruction direction guideline length count material genre
    paraphrase attribute attribution documentation document recall identification definition define
    term terminology observation observe notice impression performance competence proficiency
    command excellence polish finish final first last next middle title argumentative informative
    expository communication smooth fresh unexpected lively memorable enjoyable entertaining
    masterful powerful cogent comprehensive complex nuanced eloquent succinct concise fluent
    authentic rigorous perceptive articulate imaginative inventive meticulous astute captivating
    lucid seamless plausible concrete abstract broad broader vague superficial simplistic repetitive
    correct right wrong valid sound solid unique distinct distinctive meaningful purposeful careful
    explicit implicit subtle rich apt exceptional outstanding exemplary satisfactory shine evident
    obvious easy reasonable"""
# These may be either, so the words around them decide.
_EITHER = """learn change moral life data research language creativity emotion feel feeling
    experience personal information work think thinking control interest attention growth grow
    reading choice action place sense knowledge effect impact"""
_LINKS = """however therefore moreover furthermore additionally addition consequently thus hence
    nevertheless nonetheless firstly second third lastly instance according research study expert
    critic opponent other hand prove true think people many admittedly ultimately indeed"""
_IDIOM = re.compile(r"\b(?:over time|in practice|meant to|at times)\b", re.I)

_FRAME_STEMS = frozenset(map(stem, _FRAME.split()))
_CRAFT_STEMS = frozenset(map(stem, _CRAFT.split()))
_EITHER_STEMS = frozenset(map(stem, _EITHER.split()))
_LINK_STEMS = frozenset(map(stem, _LINKS.split()))


def telling_words(text: str) -> list[str]:
    said = words_of(_IDIOM.sub(" ", plain(text)))
    found = dict.fromkeys(word for word in said if word not in GRAMMAR_WORDS)
    return [word for word in found if stem(word) not in _FRAME_STEMS and not word.isdigit()]


def is_craft(word: str) -> bool:
    return stem(word) in _CRAFT_STEMS


def is_stock(word: str) -> bool:
    """A word that any essay could use, whatever it is about and however little it says."""
    return stem(word) in _CRAFT_STEMS or stem(word) in _FRAME_STEMS or stem(word) in _LINK_STEMS


def is_subject(word: str) -> bool:
    return not (is_craft(word) or stem(word) in _EITHER_STEMS)
