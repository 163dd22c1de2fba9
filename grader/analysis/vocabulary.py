"""The words by which rubrics speak of writing ("thesis"), as against a subject ("privacy")."""

import re
from typing import Literal

from grader.text.display import one_line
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


def any_of(phrases: str) -> re.Pattern[str]:
    """A pattern for any of these comma-separated patterns, as whole words, in lower-case text."""
    choices = (one_line(each) for each in re.split(r",\s", phrases))
    return re.compile(r"\b(?:" + "|".join(choices) + r")(?!\w)")


PARTS: dict[Part, re.Pattern[str]] = {
    "counter": any_of("""counter\\w*, oppos\\w+, objections?, rebut\\w*, refut\\w+, conced\\w+,
        concessions?, (?:other|both|different|alternative|alternate|several) (?:views?|sides?),
        (?:other|different|alternative|multiple) (?:perspectives?|opinions?|viewpoints?),
        (?:other|different|alternative) points of view, balance, critics, disagree\\w*"""),
    "thesis": any_of("""position, thesis, claims?, stance, opinion, (?:its|their) point of view,
        main (?:idea|point|argument), central (?:idea|argument), what answer, controlling idea,
        (?:essay|writer|student) argue, focus"""),
    "reasons": any_of("reasons?, reasoning, justif\\w+, logic"),
    "evidence": any_of("""evidence, examples?, details?, quot\\w+, facts?, data, statistics,
        sources?, support"""),
    "explanation": any_of("""analy[sz]\\w+, commentary, explanation, explain wh(?:at|y),
        explains? (?:\\w+ )?how, significance of (?:\\w+ ){0,2}(?:evidence|examples?|quot\\w+),
        elaboration, reasoning"""),
    "lead": any_of("intro, introduc(?:tion|tory), opening, opens?, hook, lead, begins?, beginning"),
    "conclusion": any_of("conclu\\w+, ending, ends?, closing, closure"),
}
TRAITS: dict[Trait, re.Pattern[str]] = {
    "overall": any_of("overall, holistic, (?:writing|essay) quality, quality of (?:the )?writing"),
    "organization": any_of("""organi[sz]\\w+, (?<!sentence )structure, order, paragraph\\w*,
        sequenc\\w+"""),
    "cohesion": any_of("cohe\\w+, transitions?, flow, linking"),
    "syntax": any_of("synta\\w+, sentences?, fluency, language, style, clarity"),
    "vocabulary": any_of("vocabulary, words?, diction, lexi\\w+, language, style, register"),
    "phraseology": any_of("phras\\w+, idioms?, collocations?, expression"),
    "grammar": any_of("gramma\\w+, usage, tenses?, language, spag"),
    "conventions": any_of("""conventions?, mechanics, spelling, punctuation, capital\\w*, errors?,
        editing, proofread\\w*, typos, spag"""),
}
LANGUAGE: tuple[Trait, ...] = ("syntax", "vocabulary", "phraseology", "grammar", "conventions")
# A description with these is about the student's own language, whatever its row is called.
MECHANICS = any_of("gramma\\w+, spelling, punctuation, typos")

# What the sentences of an essay cannot show. Its heading and references are set aside.
OUTSIDE = any_of("""mla, apa, chicago, harvard, format\\w*, layout, citations?, citing,
    references?, referencing, works? cited, bibliograph\\w+, documentation, footnotes?, headings?,
    title, font, spacing, presentation, neat\\w*, handwriting, penmanship, legib\\w+, effort,
    participation, timeliness, punctuality, on time, deadlines?, submission, drafts?, revisions?,
    peer \\w+, writing process, diagrams?, graphs?, graphics?, charts?, illustrations?, visuals?,
    pictures?, length, word (?:count|limit)""")
STYLE_GUIDE = re.compile(r"\b(?:MLA|APA|Chicago|Harvard|citation|referencing)\b", re.I)
# Words that may stand beside a part or a trait in a name, and name no subject.
NAMING = any_of("""statements?, counter\\w+, integration, usage, skills?, standard, english,
    using, strength, directness""")
# Such a name leaves it to the description to say which traits count.
WRITING = any_of("""(?:academic |formal |good |clear )?writing(?: skills?| ability)?, prose,
    written (?:communication|english), readability""")
# A name like "Ideas" leaves it to the questions to say which parts of the argument count.
ARGUMENT = any_of("ideas?, content, development, argument\\w*, persuasi\\w+")
# Words that leave the meaning of a name as it was.
QUALIFIERS = any_of("""statements?, integrat\\w+, using, skills?, standard, english, academic,
    formal, written, writing, choices?, variety, varied, range, resource, control, command, text,
    textual, supporting, supports, develop\\w+, logical\\w*, body, construction, purpose, effect,
    impression, strength, effectiveness, appropriateness, directness, precis\\w+, correct\\w*,
    proper, minimal, minor, free, arguable, persuasive, balanced?, features, topic, acknowledg\\w+,
    addressing, views?, viewpoints?, perspectives?, fairness, critical, literary, selection, unity,
    progression, tone, communicat\\w+, documents, structurally, sound, typographical, rows?,
    criteri\\w+, score, points?, pts""")
# Names by which a teacher may mean the parts of an argument, but as often means what is said.
OPEN = any_of("""analy[sz]\\w+, commentary, explanation, explain\\w*, content, ideas?, details?,
    facts?, data, statistics, sources?, focus, balance""")
# Names that are about the prose, unless the description says otherwise.
USUAL = any_of("""overall, holistic, development, argument\\w*, introduc\\w+, conclu\\w+, opening,
    ending, intro, lead, support, examples?, structure, order, style, clarity, language, writing""")
# What in a description shows that it asks for an argument, and what that it asks for knowledge.
ARGUING = any_of("""thesis, claims?, position, opinion, stance, argu\\w+, reason\\w*, evidence,
    examples?, quot\\w+, support\\w*, (?:main|central|controlling) (?:idea|point)s?, counter\\w+""")
KNOWING = any_of("""(?:in)?accura\\w+, factual\\w*, correctly, knowledge\\w*, understanding,
    comprehension, mastery of (?:the )?\\w* ?(?:material|subject|content), concepts?, theor\\w+,
    historical\\w*, hypothes\\w+, findings, results, data, calculat\\w+, reflect(?:ion|ive),
    code""")
# Craft for which no raters' scores were to be had, so no model of it could be measured.
UNMEASURED = any_of("""voice, tone, creativ\\w+, originality, imaginat\\w+, engag\\w+, audience,
    pac(?:e|ing), humou?r, flair, personality""")
STORY = any_of("""(?<!the )(?:narrative|memoir), creative writing, short story writing,
    (?:write|tell)\\w* (?:\\w+ ){0,2}?(?:an?|your) (?:\\w+ ){0,2}?story""")
STATED_LENGTH = re.compile(r"(?<![\d,.])(\d{2,4})[ -]words?\b")
SHORT_TASK = any_of("the response, short answer, (?:a|one) (?:single |short )?paragraph")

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
# Words about how an essay is written or argued.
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
# These may be craft or a subject, so the words around them decide.
_EITHER = """learn change moral life data research language creativity emotion feel feeling
    experience personal information work think thinking control interest attention growth grow
    reading choice action place sense knowledge effect impact"""
# Words that link or attribute points, and make none.
_LINKS = """however therefore moreover furthermore additionally addition consequently thus hence
    nevertheless nonetheless firstly second third lastly instance according research study expert
    critic opponent other hand prove true think people many admittedly ultimately indeed"""
_IDIOM = re.compile(r"\b(?:over time|in practice|meant to|at times)\b", re.I)

_FRAME_STEMS = frozenset(map(stem, _FRAME.split()))
_CRAFT_STEMS = frozenset(map(stem, _CRAFT.split()))
_EITHER_STEMS = frozenset(map(stem, _EITHER.split()))
_LINK_STEMS = frozenset(map(stem, _LINKS.split()))


def telling_words(text: str) -> list[str]:
    """Each word that says something of what is wanted, once."""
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
