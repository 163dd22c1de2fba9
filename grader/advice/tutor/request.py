"""The Tutor's one request for an essay. The essay comes first, so that a model's cache holds it."""

from collections.abc import Iterator
from dataclasses import replace

from grader.advice.tutor.brief import MOST_FIXES, Brief
from grader.domain.feedback import NoteKind
from grader.domain.rubric import Dimension, level_to_aim_at, nearest_level
from grader.engines.llm.client import Request
from grader.engines.llm.dossier import sources, writer
from grader.engines.llm.grammars import STOPS, WORDING, literal, quotable
from grader.engines.llm.prompts import Prompt
from grader.engines.llm.voice import voice
from grader.engines.wording import defuse
from grader.models.calls import CallOptions
from grader.text.display import number, one_line
from grader.text.language import is_english
from grader.text.quotes import fold, in_quotes
from grader.text.tokens import shortened, tokens_in

_LINE_TOKENS = 110  # the likely size of one line of the reply; twice that is allowed
_REASON_TOKENS, _FIX_TOKENS = 55, 35
_TOPIC_TOKENS = 400
_SHORTEST_PASSAGE = 20  # letters

_PRAISE = 'PRAISE | {name} | "words from the essay" | what these words do well'
_ADVICE = (
    'ADVICE | {name} | "words from the essay" | what is said there, and what is missing '
    "| what to do next"
)
_REASON = "REASON | {name} | why the essay stands where it does"
_FIX = f'FIX | "words from the essay" | "corrected" | the rule (0 to {MOST_FIXES} such lines)'
_SUMMARY = "SUMMARY | two sentences: what the essay achieves, and what matters most now"
_FULL_MARKS = "SUMMARY | what the essay achieves, with no advice"

# Left to itself, a small model gives its advice twice, and never says what is wrong.
_IN_ENGLISH = {
    "praise": '"You " ("show " | "give " | "state " | "explain ") sentence',
    "advice": '"You say " clause ","? " but " sentence " | " '
    '("Add " | "Explain " | "Describe ") sentence',
    "summary": '"You " sentence " Next time, " sentence',
    "full marks": '"You " sentence',
}
_IN_ANY_LANGUAGE = {
    "praise": "sentence",
    "advice": 'sentence " | " sentence',
    "summary": 'sentence " " sentence',
    "full marks": "sentence",
}


def tutor_request(brief: Brief, prompt: Prompt, context_tokens: int) -> Request:
    rubric, text = brief.result.rubric, brief.result.essay.text
    english = is_english(text)
    topic = defuse(shortened(rubric.topic, _TOPIC_TOKENS))
    system = [prompt.instructions, *([prompt.section("task", topic)] if topic else [])]
    language = "English" if english else "the language of the essay, not in English"
    rest = [
        prompt.section("marking", "\n".join(_marking(brief))),
        prompt.reminder(reader=writer(rubric), language=language),
        "Reply with these lines and nothing else. Copy the essay's words exactly.\n"
        + "\n".join(_lines(brief, prompt)),
    ]
    reply_tokens = min(2 * likely_reply_tokens(brief), context_tokens // 3)
    room = context_tokens - reply_tokens - sum(map(tokens_in, [*system, *rest])) - 100
    essay = shortened(defuse(text), max(room, 100))
    if not brief.small_model:  # it would take their words for the student's
        room -= tokens_in(essay)
        system += [*sources(prompt, rubric, room // 2), *voice(prompt, brief.comments, room // 3)]
    grammar = _grammar(brief, essay, english) if brief.small_model else None
    message = "\n\n".join([prompt.section("essay", essay), *rest])
    return Request("\n\n".join(system), (message,), CallOptions(reply_tokens, grammar))


def likely_reply_tokens(brief: Brief) -> int:
    lines = _LINE_TOKENS * (len(brief.to_praise) + len(brief.to_advise) + 1)
    fixes = 0 if brief.small_model else _FIX_TOKENS * MOST_FIXES
    return lines + _REASON_TOKENS * len(brief.to_explain) + fixes


def _marking(brief: Brief) -> Iterator[str]:
    result, standing = brief.result, brief.standing
    if not brief.small_model:  # it would repeat the figure
        yield f"The essay earned {number(result.score or 0)} of {number(result.rubric.out_of)}."
    for each in dict.fromkeys([*brief.to_praise, *brief.to_advise, *brief.to_explain]):
        yield _on_dimension(brief, each)
    yield from (f"Advice already given: {one_line(defuse(s.text))}" for s in brief.kept_steps)
    marked = [in_quotes(defuse(each.quote)) for each in result.handout.corrections]
    if marked and not brief.small_model:
        yield f"Slips that are corrected already: {', '.join(marked)}"
    for said in filter(None, [*standing.mark.comments.values(), standing.mark.summary]):
        yield f"The teacher wrote this, and you must not go against it: {one_line(defuse(said))}"


def _on_dimension(brief: Brief, dimension: Dimension) -> str:
    score = brief.standing.scores[dimension.id]
    now, aim = nearest_level(dimension, score), level_to_aim_at(dimension, score)
    said = [f"{_name(dimension)}: {dimension.description}"]
    if not brief.small_model:
        standing = (now and now.descriptor) or f"{number(score)} of {number(dimension.top)}."
        said.append(f"This essay now: {standing}")
    wants_aim = not brief.small_model or (
        dimension in brief.to_advise and not dimension.description
    )
    if aim and aim.descriptor and wants_aim and brief.standing.takes_advice(dimension.id):
        said.append(f"To aim at: {aim.descriptor}")
    reason = replace(brief.result.handout, tutored=None).reason(dimension.id)
    if reason and not brief.small_model:
        said.append(f"The marker, who may be wrong, found: {defuse(reason)}")
    return one_line(" ".join(said))


def _name(dimension: Dimension) -> str:
    return one_line(dimension.name.replace("|", "/"))


def _lines(brief: Brief, prompt: Prompt) -> Iterator[str]:
    yield from (_PRAISE.format(name=_name(each)) for each in brief.to_praise)
    yield from (_ADVICE.format(name=_name(each)) for each in brief.to_advise)
    yield from (_REASON.format(name=_name(each)) for each in brief.to_explain)
    # A teacher's own prompt may leave slips alone, and corrections that were made stay true.
    is_corrected = brief.earlier and brief.earlier.corrections
    if "FIX" in prompt.instructions and brief.allows_fixes and not is_corrected:
        yield _FIX
    yield _SUMMARY if brief.standing.takes_advice(None) else _FULL_MARKS


def _grammar(brief: Brief, essay: str, english: bool) -> str:
    """Unaided, a small model comments on the first sentence every time, so code picks the place."""
    free = [each for each in quotable(essay) if len(fold(each)) >= _SHORTEST_PASSAGE]
    forms, lines = _IN_ENGLISH if english else _IN_ANY_LANGUAGE, []
    slots: list[tuple[NoteKind, Dimension]] = [("praise", each) for each in brief.to_praise]
    slots += [("advice", each) for each in brief.to_advise]
    for kind, dimension in slots:
        passages = brief.passages(dimension, kind)
        found = [s for passage in passages for s in free if fold(passage)[:40] in fold(s)][:1]
        choices = " | ".join(literal(in_quotes(each)) for each in found or free or [essay])
        free = [each for each in free if each not in found]
        opening = literal(f"{kind.upper()} | {_name(dimension)} | ")
        lines.append(rf'{opening} ({choices}) " | " {forms[kind]} "\n"')
    ending = "summary" if brief.standing.takes_advice(None) else "full marks"
    summary = f'"SUMMARY | " {forms[ending]}'
    rules = f"clause ::= {WORDING}{{8,}}\nsentence ::= clause [{STOPS}]"
    return f"root ::= {' '.join([*lines, summary])}\n{rules}"
