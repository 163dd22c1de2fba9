"""An exam script's answers, from a sheet's columns or under a document's headings."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from grader.domain.essay import Essay
from grader.domain.rubric import Part
from grader.text.display import clipped, count
from grader.text.words import words_of

_GAP = r"[\s.()_-]*"
_QUESTION = rf"(?:question|qn|q){_GAP}"
_AFTER_NAME = re.compile(r"\)?\s*(?:[:.)–—-]+(?:\s+|$)|:|$|(?=[(\[]))")
_PRINTED_LABELS = re.compile(
    r"^(?:[(\[](?:\d+ ?(?:marks?|points?|pts?)|cont\w*\.?)[)\]][\s:.]*|(?:your )?answer ?:\s*)+"
    r"|\s*[(\[]\d+ ?(?:marks?|points?|pts?)[)\]]$",
    re.IGNORECASE,
)
_HEADER_WORDS = 40  # a name, a date and a title
_SENTENCE_WORDS = 12
_ANSWER_SPACE = re.compile(r"(?:your )?answer ?:[\W_]*|[_.… ]{3,}", re.IGNORECASE)
_PRINTED_IN = 3  # scripts that open an answer with the same words
_BLANK = "Left blank, which earns the lowest score."


def heading_of(line: str, names: Sequence[str]) -> tuple[str, str] | None:
    """The part that this line starts, and what follows its name. Q1 is also Question 1."""
    for name in sorted(names, key=len, reverse=True):
        if not (found := _pattern(name).match(line)):
            continue
        rest = line[found.end() :]
        if mark := _AFTER_NAME.match(rest):
            return name, rest[mark.end() :]
        # "Q2 Enzymes lower…" starts an answer, but "Q2 asked about…" and "2 Types" do not.
        if name[-1].isdigit() and not found[0].isdigit() and rest.lstrip()[:1].isupper():
            return name, rest.lstrip()
    return None


@cache
def _pattern(name: str) -> re.Pattern[str]:
    pieces = re.findall(r"[^\W\d_]+|\d+", name)
    start = f"(?:{_QUESTION})?" if name[0].isdigit() else ""
    if re.match(rf"{_QUESTION}\d", name, re.IGNORECASE):
        start, pieces = _QUESTION, pieces[1:]
    spelt = _GAP.join(map(re.escape, pieces))
    return re.compile(rf"(?:answer (?:to|for) )?{start}{spelt}(?![^\W_]|\.\d)", re.IGNORECASE)


def from_cells(row: Essay, answers: Mapping[str, Essay]) -> Essay:
    """One script from a sheet's row. Its text only serves to tell it from another."""
    text = "\n\n".join(f"{name}\n\n{each.text}".strip() for name, each in answers.items())
    return replace(row, text=text, problem=None, answers=dict(answers))


def cut_into_answers(scripts: Sequence[Essay], parts: Sequence[Part]) -> list[Essay]:
    """An opening paragraph that most of the class shares is likely the question, reworded."""
    cut = [with_answers(each, parts) for each in scripts]
    for name in (part.name for part in parts):
        typed = [s.answers for s, handed in zip(cut, scripts, strict=True) if not handed.answers]
        openings = [answers[name].text.partition("\n")[0] for answers in typed]
        shared = Counter(each for each in openings if len(each.split()) > 4)
        for answers, opening in zip(typed, openings, strict=True):
            if shared[opening] >= max(_PRINTED_IN, len(typed) * 2 / 3) or opening.endswith("?"):
                doubt = (
                    f"“{clipped(opening)}” was graded as the student's words. If it is the "
                    "question, make it this part's `topic`."
                )
                answers[name] = answers[name].flagged({"parts_unclear": doubt})
    return cut


def answer_in(script: Essay, name: str) -> Essay:
    """The answer to one part, with the flags of the whole script."""
    return script.answers[name].flagged(script.flags)


def with_answers(script: Essay, parts: Sequence[Part]) -> Essay:
    """The script with an essay for every part: an answer, a blank, or why there is none."""
    if script.problem:
        script = replace(script, answers={})
    elif script.transcriber or not script.answers:  # a stored transcript's answers may be stale
        script = _under_headings(script, parts)
    else:
        script = _checked_for_strays(script)
    answers = {part.name: _answer(script, part.name) for part in parts}
    if all(each.blank for each in answers.values()):
        flag = {"all_blank": "Every answer is blank. Check that the student sat the exam."}
        name, first = next(iter(answers.items()))
        answers[name] = first.flagged(flag)
    return replace(script, answers=answers)


def _answer(script: Essay, name: str) -> Essay:
    found = script.answers.get(name) or Essay(
        "",
        "",
        problem=script.problem
        or f'No heading "{name}" was found. Add it to the file, or mark this part by hand in '
        "`grader review`.",
    )
    blank = found.problem is None and not any(map(str.isalnum, found.text))
    return replace(
        script,
        text="" if blank else found.text,
        problem=found.problem,
        blank=blank,
        flags=script.flags | found.flags,
        hidden_text=script.hidden_text or found.hidden_text,
        notes=(*[_BLANK] * blank, *found.notes, *script.notes),
        # With no text to go by, a mark on it holds for this version of the script alone.
        file_digest=f"{blank} {script.digest}" if blank or not found.text else "",
        late=False,
        answers={},
    )


def _checked_for_strays(script: Essay) -> Essay:
    """A cell may be blank because its answer was typed, under its heading, into another."""
    blanks = [name for name, each in script.answers.items() if not each.text]
    lines = (line for each in script.answers.values() for line in each.text.splitlines())
    for stray in filter(None, (heading_of(line, blanks) for line in lines)):
        return script.flagged(
            {"parts_unclear": f"{stray[0]} is blank, but heads a passage in another cell."}
        )
    return script


def _under_headings(script: Essay, parts: Sequence[Part]) -> Essay:
    names = [part.name for part in parts]
    header: list[str] = []
    sections: dict[str, list[str]] = {}
    order: list[str] = []
    for paragraph in script.text.split("\n\n"):
        if heading := heading_of(paragraph, names):
            name, paragraph = heading[0], _PRINTED_LABELS.sub("", heading[1])
            order += [name] * (order[-1:] != [name])
        (sections.setdefault(order[-1], []) if order else header).append(paragraph)
    texts = {
        part.name: "\n\n".join(_without_question(sections[part.name], part))
        for part in parts
        if part.name in sections
    }
    empty = [name for name in order if not texts[name]]
    # In a table, or on a question paper, the answers may all follow the last heading.
    crowded = [name for name in empty if not any(map(_ANSWER_SPACE.fullmatch, sections[name]))]
    answers = {}
    for name, text in texts.items():
        doubt = _doubt(name, order, names) or _run_together(name, order, empty, crowded)
        if not (doubt or text) and script.notes:
            doubt = "It has no text, but the file may hold what was not read."
        answers[name] = Essay("", text, flags={"parts_unclear": doubt} if doubt else {})
    lengths = [len(each.split()) for each in header if not _is_printed(each, parts)]
    if order and (
        sum(lengths) > _HEADER_WORDS or (empty and max(lengths, default=0) > _SENTENCE_WORDS)
    ):
        doubt = f"The {count(sum(lengths), 'word')} before the first heading were not graded."
        answers[order[0]] = answers[order[0]].flagged({"parts_unclear": doubt})
    return replace(script, answers=answers)


def _is_printed(paragraph: str, parts: Sequence[Part]) -> bool:
    topics = [part.rubric.topic for part in parts]
    pieces = [
        each
        for topic in topics
        for each in (*topic.splitlines(), *re.split(r"(?<=[.?!])\s+", topic))
    ]
    return words_of(paragraph) in map(words_of, ["", *topics, *pieces])


def _without_question(paragraphs: list[str], part: Part) -> list[str]:
    """An answer paper prints the question, and that must not pass for the student's words."""
    for place, paragraph in enumerate(paragraphs):
        own = _PRINTED_LABELS.sub("", paragraph)
        # The title may stand on the heading's line.
        is_title = place == 0 and words_of(own) == words_of(part.rubric.title)
        if not (is_title or _is_printed(own, [part])):
            return list(filter(None, [own, *paragraphs[place + 1 :]]))
    return []


def _doubt(name: str, order: list[str], names: list[str]) -> str:
    if repeated := [each for each in names if order.count(each) > 1]:
        interrupted = {order[at - 1] for at in range(1, len(order)) if order[at] in order[:at]}
        if name in {*repeated, *interrupted}:
            return f"{', '.join(repeated)} heads more than one passage. Check where each one ends."
    following = names[names.index(name) + 1 :][:1]
    if following and following[0] not in order:
        return f"{following[0]} has no heading, so this answer may run on into it."
    return ""


def _run_together(name: str, order: list[str], empty: list[str], crowded: list[str]) -> str:
    for blank in crowded:
        later = next((each for each in order[order.index(blank) :] if each not in empty), None)
        if later and name in (blank, later):
            return f"Nothing stands under {blank}, so its answer may be among that to {later}."
    return ""
