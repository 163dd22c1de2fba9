"""How this teacher writes to her students, shown to a model with no student's name or words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from grader.domain.essay import Essay
from grader.domain.masking import Mask, Roster
from grader.domain.result import Result
from grader.engines.llm.prompts import Comment, Prompt
from grader.engines.wording import defuse
from grader.text.display import one_line
from grader.text.quotes import EssayIndex, fold
from grader.text.runs import taken_from, word_runs
from grader.text.tokens import shortened, tokens_in
from grader.text.words import GRAMMAR_WORDS, WORD, normalised, words_of

_MOST_TOKENS, _COMMENT_TOKENS = 800, 120
_REPEATED, _BORROWED = 4, 5  # words in a row: in her comment, and in a model's remark
_STAND_IN = re.compile(r"\[Name(?: \d+)?\]")
_INTRODUCTION = (
    "The teacher wrote these on other students' essays. Write as they do: the same tone, length "
    "and terms, and the same things cared about. Take no fact or name from them."
)


def nameless(text: str, essay: Essay, roster: Roster) -> str:
    """For good: a stand-in that a model repeated would be turned back into somebody's name."""
    return _STAND_IN.sub("(name)", Mask(roster, essay).hide(text))


def teachers_comments(marked: Iterable[Result], roster: Roster) -> tuple[Comment, ...]:
    """One from each essay in turn, the last marked first, so that a few show her range."""
    by_essay = []
    for result in marked:
        if (mark := result.current_mark) and (said := list(_said_on(result))):
            by_essay.append(
                (mark.saved_at, result.id, nameless("\n".join(said), result.essay, roster))
            )
    newest = [
        [Comment(key, line) for line in said.splitlines()]
        for _, key, said in sorted(by_essay, reverse=True)
    ]
    return tuple(each for turn in zip_longest(*newest) for each in turn if each)


def _said_on(result: Result) -> Iterator[str]:
    """Her edits of the machine's notes come first, as they show most."""
    handout, index = result.handout, EssayIndex(result.essay.text)
    mark, names = handout.standing.mark, {e.id: e.name for e in result.rubric.dimensions}

    def own(text: str) -> str:
        return shortened(_unquoted(one_line(defuse(text)), index), _COMMENT_TOKENS)

    tutors = (*result.tutored.notes, *result.tutored.corrections) if result.tutored else ()
    drafted = {n.key: n.text for n in (*handout.verdict.notes, *handout.corrections, *tutors)}
    for note in sorted(mark.notes, key=lambda note: note.key not in drafted):
        if note.key in drafted:
            yield f"Changed the note [{own(drafted[note.key])}] to: {own(note.text)}"
        else:
            yield f"In the margin: {own(note.text)}"
    if mark.summary:
        yield f"Overall: {own(mark.summary)}"
    yield from (
        f"On {one_line(names[k])}: {own(v)}" for k, v in mark.comments.items() if v and k in names
    )
    machines = {each.text for each in handout.machine_steps}
    yield from (f"Next step: {own(each)}" for each in mark.steps or () if each not in machines)


def _unquoted(comment: str, essay: EssayIndex) -> str:
    """With a gap for the student's words. What a model never sees, it cannot show a classmate."""
    comment = normalised(comment)
    for each in reversed(essay.quotations(comment)):
        if each.found or essay.nearest(each.text):
            comment = f'{comment[: each.start]}"…"{comment[each.end :]}'
    words = list(WORD.finditer(comment))
    theirs = frozenset(word_runs(essay.text, _REPEATED))
    taken = taken_from(theirs, [each[0].lower() for each in words], _REPEATED)
    for word, is_taken in reversed(list(zip(words, taken, strict=True))):
        if is_taken:
            comment = f"{comment[: word.start()]}…{comment[word.end() :]}"
    return re.sub(r"…(?:[ ,]*…)+", "…", comment)


def voice(prompt: Prompt, comments: Sequence[Comment], tokens: int) -> list[str]:
    """A section of a prompt, unless she has written nothing or there is no room."""
    room, lines = min(tokens, _MOST_TOKENS) - tokens_in(_INTRODUCTION), []
    for text in dict.fromkeys(each.text for each in comments):
        if (room := room - tokens_in(text) - 1) < 0:
            break
        lines.append(text)
    return [prompt.section("voice", "\n".join([_INTRODUCTION, *lines]))] if lines else []


def borrows(remark: str, others: Sequence[str], known: str) -> bool:
    """Whether it repeats another student's words, beyond those of this essay and the rubric."""
    if not others:
        return False
    usual = GRAMMAR_WORDS | set(words_of(known))
    quoted = [each.text for each in EssayIndex("").quotations(remark) if not each.is_term]
    phrases = [*quoted, *map(" ".join, word_runs(remark, _BORROWED))]
    # Any two essays share "some people might say", so a phrase needs two words of its own.
    telling = [fold(each) for each in phrases if len(set(words_of(each)) - usual) > 1]
    return any(each in theirs for theirs in map(fold, others) for each in telling)
