"""One essay in the terminal."""

from dataclasses import replace

from rich.padding import Padding
from rich.text import Text

from grader.cli.terminal import out, plain
from grader.domain.grade import Turn
from grader.domain.result import Result
from grader.domain.rubric import Dimension
from grader.text.display import count, number, one_line

_COLOURS = {"Examiner": "cyan", "Student": "green", "Evaluator": "magenta", "Reviewer": "blue"}


def _indented(text: str, style: str = "", indent: int = 2) -> None:
    out.print(Padding(plain(text, style), (0, 0, 0, indent), expand=False))


def print_turn(turn: Turn) -> None:
    # The verdict is set out dimension by dimension below; `show --trace` has the block as written.
    text = "gives its verdict." if turn.speaker == "Evaluator" else turn.text
    speaker = plain(f"{turn.speaker}: ", f"bold {_COLOURS[turn.speaker]}")
    out.print(
        Text.assemble(speaker, plain(text)), end="\n" if turn.speaker == "Examiner" else "\n\n"
    )


def print_trace(result: Result) -> None:
    grades = [each.grade for each in (result, *result.parts.values()) if each.grade]
    for step in (step for grade in grades for step in grade.trace):
        style = "bold yellow" if step.kind in ("rejected", "harness") else "bold"
        out.print(plain(f"{step.speaker} ({step.kind})", style))
        if step.text:
            _indented(step.text)
        if step.note:
            _indented(f"→ {step.note}", "yellow")
    out.print()


def print_essay(result: Result, *, examination: bool) -> None:
    if result.parts:
        _print_script(result, examination=examination)
        return
    for turn in result.grade.transcript if examination and result.grade else ():
        print_turn(turn)
    essay = result.essay
    about = [essay.student, count(essay.words, "word"), essay.source, "late" * essay.late]
    out.rule(plain(essay.id, "bold"), align="left")
    out.print(plain(" · ".join(filter(None, about)), "dim"), end="\n\n")
    for dimension in result.rubric.dimensions:
        if dimension.id in result.dimensions:
            _print_dimension(result, dimension)
    for line in filter(None, [_total(result), result.working, result.penalty_note]):
        out.print(plain(line, "bold"))
    if result.summary:
        out.print(plain(result.summary))
    for place, step in enumerate(result.next_steps, 1):
        out.print(plain(f"Next step {place}: {step}"))
    for remark in _remarks(result):
        out.print(plain(remark, "yellow"))
    out.print()


def _print_script(result: Result, *, examination: bool) -> None:
    for name, part in result.parts.items():
        titled = replace(part, essay=replace(part.essay, id=f"{part.id}, {name}"))
        print_essay(titled, examination=examination)
    out.rule(plain(f"{result.id}, {result.rubric.title}", "bold"), align="left")
    held = f"Held: {', '.join(result.held)}." if result.held else ""
    lines = [result.summary, _total(result), result.working, result.penalty_note, held]
    for line in filter(None, lines):
        out.print(plain(line, "bold"))
    out.print()


def _print_dimension(result: Result, dimension: Dimension) -> None:
    shown, original = result.dimensions[dimension.id], result.model_scores.get(dimension.id)
    details = [f"weight {result.rubric.share(dimension):.0%}"]
    if shown.judged:
        details.append(shown.judged)
    if shown.spread is not None:
        details.append(f"spread {number(shown.spread)}")
    if original is not None and original != shown.score:
        details.append(f"the model gave {number(original)}")
    heading = f"{dimension.name} ({dimension.id}): {number(shown.score)}/{number(dimension.top)}"
    if level := result.handout.rows[dimension.id].level_name:
        heading += f", {level}"
    out.print(Text.assemble(plain(heading, "bold"), plain(f"  {', '.join(details)}", "dim")))
    if shown.reason:
        _indented(shown.reason)
    for point in shown.key_points:
        _indented(f"{'Met' if point.met else 'Not met'}: {point.text}")
        if point.quote:
            _print_quote(point.quote)
    for quote in () if shown.key_points else shown.quotes:
        _print_quote(quote)
    out.print()


def _print_quote(quote: str) -> None:
    _indented(f"“{one_line(quote)}”", "italic green", indent=4)


def _total(result: Result) -> str:
    if result.score is None:
        return f"No score ({result.status}). {result.error}"
    extras = [
        "" if result.rounded is None else f"rounded {number(result.rounded)}",
        result.band,
        {"model": "", "calibrated": "calibrated", "teacher": "your mark"}[result.basis],
        "90% interval {} to {}".format(*map(number, ends))
        if (ends := result.shown_interval)
        else "",
    ]
    detail = ", ".join(filter(None, extras))
    total = f"Total: {number(result.score)}/{number(result.rubric.out_of)}"
    return f"{total} ({detail})" if detail else total


def _remarks(result: Result) -> list[str]:
    remarks = [f"Flag {name}: {reason}" for name, reason in result.flags.items()]
    if result.essay.hidden_text:
        remarks.append(f"Hidden text, not graded: {result.essay.hidden_text}")
    if stale := result.stale_mark:
        given = "" if stale.score is None else f" of {number(stale.score)}"
        remarks.append(f"Your mark{given} is stale: {stale.why_stale}.")
    if result.mark and result.mark.unplaced:
        unplaced = "; ".join(map(str, result.mark.unplaced))
        remarks.append(f"From your mark, with no place in the edited rubric: {unplaced}.")
    if held := result.held:
        said = {*result.flags, "stale_mark", "not_graded", "teacher_row"}
        why = " ".join(reason for name, reason in held.items() if name not in said)
        remarks.append(f"Held: {', '.join(held)}. {why}".strip())
    return [*remarks, *result.essay.notes]
