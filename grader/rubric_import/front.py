"""What stands around a rubric: its title, the assignment, and what late work loses."""

import re
from dataclasses import replace
from itertools import takewhile

from grader.files.outline import Block, Paragraph, Table
from grader.rubric_import.drafts import RubricDraft, Weight, as_sentences
from grader.rubric_import.labels import (
    ABOUT_GRADING,
    UNIT,
    is_to_fill_in,
    spans_levels,
    split_weight,
)
from grader.rubric_import.validation import Wording
from grader.text.display import clipped, one_line
from grader.text.numbers import NUMBER, parse_number

_LONGEST_TOPIC = 250  # words
_LABEL = re.compile(
    r"\W*((the|your|essay|writing) )?(?P<word>prompt|topic|assignment|task|question|brief)"
    r"( (description|prompt|overview|instructions))?\s*(?:[:–—]\s*(?P<text>.*)|$)",
    re.I | re.S,
)
_SETS_A_TASK = re.compile(
    r"(^|[.?!,] )(write|compose|explain|discuss|argue|analy[sz]e|describe|compare|reflect on)\b"
    r"|\b(you|students) (will|must|are to|are asked to) (write|compose|argue|analy[sz]e)\b"
    r"|\b(your (task|assignment)|(goal|purpose|aim) of this (assignment|essay|paper)) is to\b",
    re.I,
)

_LATE = re.compile(
    r"^\W*(late(ness)?|overdue)\b(?! \d{3})"
    r"|\b(days?|hours?|if|is|are|in|for|submitted) late\b(?! \d)"
    r"|\blate(ness)? (work|papers?|essays?|assign|submi|penal|polic)|\bfor lateness"
    r"|\b(after|past) the (deadline|due date)",
    re.I,
)
_LOSES = re.compile(
    r"\b(los[est]+|deduct|dock|penal|off\b|minus|reduc|subtract|lower|drop|costs?\b)"
    r"|(?<!\d)[-−–]\d|^late.* [-–] \d",
    re.I,
)
_AMOUNT = re.compile(rf"[-−]?({NUMBER}) ?(?:(%|per ?cent)|{UNIT})|(?<![\w.])[-−]({NUMBER})", re.I)
_DAILY = re.compile(r"(\b(per|each|every|a) (\w+ )?|/ ?)(day|24 hours)\b|\bdaily", re.I)
_OTHER_PERIOD = re.compile(
    r"\b(hour|week|minute|class|period|lesson|school|business|working)", re.I
)


def without_lateness(blocks: list[Block], draft: RubricDraft) -> list[Block]:
    """A line or a row on late work goes into the draft, so that it is taken for no criterion."""
    rules: list[str] = []
    has_heading = any(isinstance(each, Paragraph) and _LATE.match(each.text) for each in blocks)

    def is_kept(text: str) -> bool:
        loses = _LOSES.search(text) or (_DAILY.search(text) and _AMOUNT.search(text))
        is_criterion = re.match(rf"(?i)[^:]*\({NUMBER} ?{UNIT}\).*\d", text)
        is_late = _LATE.search(text) or (has_heading and _DAILY.search(text))
        if loses and is_late and not is_criterion:
            rules.append(one_line(text))
            return False
        return True

    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            sentences = re.split(r"(?<=[a-z%)]\. )(?=[A-Z])|(?<=\n)", block.text)
            kept.append(replace(block, text="".join(filter(is_kept, sentences))))
        else:
            kept.append(Table([r for r in block.rows if _is_rated(r) or is_kept(" ".join(r))]))
    if rules:
        _read_lateness(" ".join(dict.fromkeys(rules)), draft)
    return kept


def _is_rated(row: list[str]) -> bool:
    """A criterion such as Timeliness may speak of late work in a descriptor."""
    cells = [cell for cell in row if cell.strip()]
    return len(cells) > 2 and not any(re.match(r"(?i)\W*(late|penalt)", e) for e in cells[:2])


def _read_lateness(rule: str, draft: RubricDraft) -> None:
    amounts = list(_AMOUNT.finditer(rule))
    daily = _DAILY.search(rule)
    rest = _DAILY.sub(lambda found: found[3] or "", _AMOUNT.sub("", rule))
    if not amounts or _OTHER_PERIOD.search(rest) or (amounts[1:] and not daily):
        cure = 'Write a rule such as "late_penalty: 10% per day", or take it off yourself.'
        draft.cautions.append(f'Nothing will be taken off for "{clipped(rule, 120)}". {cure}')
        return
    value = parse_number(amounts[0][1] or amounts[0][3]) or 0
    draft.late = Weight(value, "percent" if amounts[0][2] else "points"), bool(daily)
    said = f'"{clipped(rule, 120)}" became "late_penalty".'
    if amounts[1:] or re.search(r"\d", rest):
        draft.cautions.append(f"{said} Only its first amount is applied, with no limit.")
    else:
        draft.note(said)


def add_front(draft: RubricDraft, blocks: list[Block]) -> None:
    rubric = Wording([row.text() for row in draft.rows])
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    names = [row.name.casefold() for row in draft.rows]

    def is_above(block: Block) -> bool:
        if not isinstance(block, Paragraph):
            return not any(rubric.holds(cell) for row in block.rows for cell in row if " " in cell)
        named = any(name in block.text.casefold()[:60] for name in names)
        return not (named and rubric.holds(block.text))

    above = [block for block in takewhile(is_above, blocks) if isinstance(block, Paragraph)]
    draft.topic = _topic(paragraphs, above, rubric)
    draft.title = draft.title or _title(above, draft.topic)


def _topic(paragraphs: list[Paragraph], above: list[Paragraph], rubric: Wording) -> str:
    texts = []
    for place, paragraph in enumerate(paragraphs):
        label = _LABEL.fullmatch(paragraph.text)
        if label and label["text"]:
            # "Assignment: River essay" only names it.
            named = label["word"].lower() == "assignment" and len(label["text"].split()) < 8
            texts += [] if named or rubric.holds(label["text"]) else [label["text"]]
        elif label and paragraph in above:
            under = (each for each in paragraphs[place + 1 :] if each in above)
            texts += [each.text for each in takewhile(_is_in_the_task, under)]
    if not texts:
        texts = [each.text for each in above if _asks(each) and not rubric.holds(each.text)]
    return " ".join(as_sentences("\n".join(texts)).split()[:_LONGEST_TOPIC])


def _asks(paragraph: Paragraph) -> bool:
    """Questions in a list only help to plan."""
    is_question = paragraph.text.endswith("?") and not paragraph.depth
    return len(paragraph.text.split()) > 5 and (
        is_question or bool(_SETS_A_TASK.search(paragraph.text))
    )


def _is_in_the_task(paragraph: Paragraph) -> bool:
    return not paragraph.heading and not ABOUT_GRADING.search(paragraph.text[:40])


def _title(above: list[Paragraph], topic: str) -> str:
    for paragraph in above:
        label = _LABEL.fullmatch(paragraph.text)
        text = (label["text"] or "") if label else paragraph.text
        text = one_line(split_weight(text.partition(". ")[0])[0])
        blank = "__" in text or text.endswith(":") or is_to_fill_in(text) or spans_levels(text)
        is_heading = paragraph.heading or ABOUT_GRADING.search(text)
        is_sentence = paragraph.text.endswith(".") and not is_heading
        if text and not (blank or is_sentence) and len(text) < 120 and text not in topic:
            return text
    return ""
