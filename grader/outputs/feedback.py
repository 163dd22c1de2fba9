"""A page of feedback for each student. The template is handed nothing that is not theirs to see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from grader.domain.exam import BLANK
from grader.domain.feedback import Note
from grader.domain.handout import HandoutRow
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.lms.gradebook import final_mark
from grader.outputs.pages import Segment, annotated, template
from grader.text.diff import Edit, abridged
from grader.text.display import clipped, count, number, one_line

_QUOTE_WIDTH = 160
_NOTE_NAMES = {"praise": "Well done", "advice": "To improve", "correction": "Check"}


@dataclass(frozen=True)
class SinceLastDraft:
    remarks: list[tuple[str, str]]  # a label, and what it says
    edits: list[Edit]


def _since_last_draft(result: Result) -> SinceLastDraft | None:
    """Nothing about an unrelated text, which may not even be theirs, and nothing that is unsure."""
    if not (result.revisions and (revision := result.revisions[-1]).related):
        return None
    moves = [*revision.moves.values(), revision.total] if revision.comparable else []
    scores = [
        f"{each.name} from {number(each.before)} to {number(each.after)}"
        for each in moves
        if each.before is not None and each.after is not None and each.before != each.after
    ]
    remarks = [("Scores that moved:", f"{'; '.join(scores)}.")] if scores else []
    remarks += [
        ("You worked on this:" if each.taken else "Still to do:", each.step)
        for each in revision.follow_ups
        if each.taken is not None
    ]
    added, removed = count(revision.words("added"), "word"), revision.words("removed")
    remarks.append(("Changes:", f"You added {added} and removed {removed:,}."))
    return SinceLastDraft(remarks, abridged(revision.edits))


@dataclass(frozen=True)
class FeedbackPage:
    """What a web page and a Word document both show."""

    name: str
    id: str  # empty where it serves as the name
    title: str
    mark: float
    out_of: float
    band: str | None
    unrounded: float | None
    house_rules: list[str]
    summary: str
    summary_by_teacher: bool
    steps: list[tuple[str, str]]  # a dimension's name, if it has one, and what to do
    paragraphs: list[list[Segment]]  # each marked with the places of the notes that cover it
    notes: list[Note]
    labels: list[str]  # for each note
    rows: list[HandoutRow]
    quotes: dict[str, str]  # a passage behind each dimension's score
    small_print: list[str]
    since: SinceLastDraft | None
    parts: "tuple[FeedbackPage, ...]" = ()  # an exam's, which follow its total


def own_page(result: Result) -> bytes:
    return "".join(pages_to_print(result.rubric, [result])).encode()


def pages_to_print(rubric: Rubric, results: Iterable[Result]) -> Iterator[str]:
    return template("feedback.html").generate(title=rubric.title, pages=map(page_for, results))


def page_for(result: Result) -> FeedbackPage:
    page, said = _page(result), [result.provisional_note]
    if not result.parts:
        return replace(page, house_rules=[*filter(None, said), *page.house_rules])
    parts = [_part_page(name, each) for name, each in result.parts.items()]
    small_print = dict.fromkeys(line for each in parts for line in each.small_print)
    return replace(
        page,
        house_rules=list(filter(None, [*said, result.working, result.penalty_note])),
        summary_by_teacher=False,
        paragraphs=[],
        rows=[],
        small_print=list(small_print),
        parts=tuple(parts),
    )


def _part_page(name: str, result: Result) -> FeedbackPage:
    title = result.rubric.title
    page = replace(_page(result), title=title if name in title else f"{name}: {title}")
    if result.left_blank:
        return replace(page, summary=BLANK, rows=[], small_print=[])
    return page


def _page(result: Result) -> FeedbackPage:
    essay, handout, mark = result.essay, result.handout, final_mark(result)
    names = {each.id: each.name for each in result.rubric.dimensions}
    return FeedbackPage(
        name=essay.student or essay.id,
        id=essay.id if essay.student not in (None, "", essay.id) else "",
        title=result.rubric.title,
        mark=mark,
        out_of=result.rubric.out_of,
        band=result.band,
        unrounded=None if result.penalty or mark == result.score else result.score,
        house_rules=list(
            filter(None, [result.working, result.penalty_note, result.flags.get("word_limit")])
        ),
        summary=handout.summary,
        summary_by_teacher=bool(handout.standing.mark.summary),
        steps=[(names.get(step.dimension or "", ""), step.text) for step in handout.steps],
        paragraphs=annotated(essay.text, handout.margin),
        notes=handout.margin,
        labels=[_label(note, names) for note in handout.margin],
        rows=list(handout.rows.values()),
        quotes=dict(_quotes(result)),
        small_print=list(_small_print(result)),
        since=_since_last_draft(result),
    )


def _label(note: Note, names: dict[str, str]) -> str:
    label = "Your teacher" if note.by == "teacher" else _NOTE_NAMES[note.kind]
    return f"{label} ({names[note.dimension]})" if note.dimension in names else label


def _quotes(result: Result) -> Iterator[tuple[str, str]]:
    """Only beside the machine's own reason, and where the margin does not already show one."""
    noted, shown = {note.dimension for note in result.margin}, set()
    for key, row in result.handout.rows.items():
        found = result.dimensions.get(key)
        if found and row.reason and not row.by_teacher and key not in noted:
            fresh = [each for each in found.quotes if each not in shown]
            if fresh and not any(each[:25] in row.reason for each in found.quotes):
                shown.add(fresh[0])
                yield key, clipped(one_line(fresh[0]), _QUOTE_WIDTH)


def _small_print(result: Result) -> Iterator[str]:
    handout = result.handout
    mark = handout.standing.mark
    by_software = (
        any(row.reason and not row.by_teacher for row in handout.rows.values())
        or any(note.by == "machine" for note in handout.margin)
        or (handout.steps and mark.steps is None)
        or (handout.summary and mark.summary is None)
    )
    if result.basis != "teacher" or result.half_marked:
        yield (
            "Scored by software against your teacher’s rubric. "
            "If something looks wrong, ask your teacher."
        )
    elif by_software:
        yield "The mark is your teacher’s. Remarks without “Your teacher” were written by software."
    if result.working and len(handout.rows) > 1:
        how = "puts that on your teacher’s scale" if mark.score is None else "is your teacher’s own"
        yield f"The rubric’s rows make up its score. The grade {how}."
