"""A class, a shortlist or one essay, in the terminal."""

from collections.abc import Iterable
from dataclasses import replace

from rich.padding import Padding
from rich.text import Text

from grader.cli.terminal import Column, line, out, plain, print_json, print_rows, say, warn
from grader.domain.grade import Turn
from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric
from grader.measurement.ranking import MARGIN, Place, rank
from grader.outputs.holds import Holds, calibration_standing, rubric_points
from grader.store import Store
from grader.text.display import command, count, listed, number, one_line

_NAMES_SHOWN = 5
_SPELT = {
    "stale_mark": "stale mark",
    "unfinished_mark": "unfinished mark",
    "teacher_row": "your row",
}
_COLOURS = {"Examiner": "cyan", "Student": "green", "Evaluator": "magenta", "Reviewer": "blue"}


def print_results(store: Store, ids: list[str] | None, *, as_json: bool, trace: bool) -> None:
    if as_json:
        for result in store.results(ids, withdrawn=True):
            print_json(result.to_json(trace=trace))
        return
    if ids or trace:
        for result in store.results(ids):
            if trace:
                _print_trace(result)
            print_essay(result, examination=not trace)
    else:
        print_class(store.results(withdrawn=True), store.rubric)
    say(f"Engine: {store.setup.engine}.")
    say_standing(store, Holds(() if ids else store.results()))
    if ids is None:
        say(f"One essay in full: {command('show', store.folder)} ESSAY_ID")


def _class_columns(rubric: Rubric) -> list[Column]:
    return [
        Column("Essay"),
        Column("Student"),
        Column(f"Score/{number(rubric.out_of)}", right=True),
        Column("Rubric", right=True),
        Column("Penalty", right=True),
        Column("Mark", right=True),
        Column("Band"),
        *(Column(dimension.id, right=True) for dimension in rubric.dimensions),
        Column("Notes"),
        Column("Held"),
    ]


def print_class(results: Iterable[Result], rubric: Rubric) -> None:
    rows, troubles = [], dict[str, list[str]]()
    for result in results:
        rows.append(_class_row(result))
        if result.error and not result.is_graded:
            troubles.setdefault(f"{result.status}: {result.error}", []).append(result.id)
    print_rows(_class_columns(rubric), rows)
    for trouble, ids in troubles.items():
        line(f"{listed(ids, _NAMES_SHOWN)} - {trouble}")


def _class_row(result: Result) -> list[str]:
    notes: list[str] = [] if result.basis == "model" else [result.basis]
    notes += ["late (waived)" if result.penalty_waived else "late"] * result.essay.late
    pieces = (result, *result.parts.values())
    notes += [f"draft {result.draft}"] * any(each.earlier for each in pieces)
    notes += [f"{name} blank" for name, part in result.parts.items() if part.essay.blank]
    notes += ["blank"] * result.essay.blank
    held = result.held
    shown, is_adjusted = result.dimensions, result.rubric.round_to or result.rubric.late_penalty
    return [
        result.id,
        result.essay.student or "",
        result.status if result.score is None else f"{result.score:.2f}",
        rubric_points(result),
        f"-{number(result.penalty)}" if result.penalty else "",
        number(result.final_score) if is_adjusted and result.final_score is not None else "",
        result.band or "",
        *(f"{shown[d.id].score:.2f}" if d.id in shown else "" for d in result.rubric.dimensions),
        ", ".join([*notes, *(name for name in result.flags if name not in held)]),
        ", ".join(_SPELT.get(name, name) for name in held if name != "not_graded"),
    ]


def say_standing(store: Store, holds: Holds) -> None:
    """How far the scores can be trusted, and what holds the class back, said once."""
    for sentence in calibration_standing(store):
        say(sentence)
    for concern in holds.of_the_class:
        warn(f"{concern.name}. {concern.reason}")


def say_estimated(names: Iterable[str]) -> None:
    if found := list(names):
        warn(
            f"Only estimated, as the engine cannot judge {'it' if len(found) == 1 else 'them'}: "
            f"{listed(found)}. An estimate rewards any mention of a subject, even a denial. To "
            "have what an essay says read, grade with --model local; craft, such as voice, needs a "
            "hosted model. For what only you can judge, put `judge_from: teacher` in the rubric."
        )


def print_ranking(store: Store, top: int | None, *, as_json: bool) -> None:
    ranking = rank(store.results(), top)
    shown = zip(ranking.places, store.results(each.id for each in ranking.places), strict=True)
    if as_json:
        for place, result in shown:
            print_json(result.to_json() | place.to_json())
    elif ranking.places:
        print_rows(
            [Column("Rank", right=True), *_class_columns(store.rubric), Column("Standing")],
            [[str(place.rank), *_class_row(result), _doubt(place)] for place, result in shown],
        )
        say(
            "Too close to call: one essay's score is inside the other's 90% interval or, with no "
            f"calibration, within {MARGIN:.0%} of the full mark. Your own marks count as exact."
        )
        say_standing(store, Holds(store.results()))
    if top and len(ranking.places) > top:
        warn(f"{len(ranking.places)} are listed, not {top}: the last place is tied.")
    if near := [each.id for each in ranking.near_misses]:
        warn(f"{count(len(near), 'essay')} left off, but too close to call: {listed(near)}.")
    if unranked := [f"{key} ({status})" for key, status in ranking.unranked.items()]:
        warn(f"Not ranked, for want of a score: {listed(unranked)}.")


def _doubt(place: Place) -> str:
    close = f"too close to call ({place.best} to {place.worst})"
    return ", ".join(["tied"] * place.tied + [close] * place.too_close_to_call)


def _indented(text: str, style: str = "", indent: int = 2) -> None:
    out.print(Padding(plain(text, style), (0, 0, 0, indent), expand=False))


def print_turn(turn: Turn) -> None:
    # The verdict is set out dimension by dimension below; `show --trace` has the block as written.
    text = "gives its verdict." if turn.speaker == "Evaluator" else turn.text
    speaker = plain(f"{turn.speaker}: ", f"bold {_COLOURS[turn.speaker]}")
    out.print(
        Text.assemble(speaker, plain(text)), end="\n" if turn.speaker == "Examiner" else "\n\n"
    )


def _print_trace(result: Result) -> None:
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
    for text in filter(None, [_total(result), result.working, result.penalty_note]):
        out.print(plain(text, "bold"))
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
    for text in filter(None, lines):
        out.print(plain(text, "bold"))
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
