"""A class in the terminal."""

from collections.abc import Iterable

from grader.cli.rows import Column, print_rows
from grader.cli.terminal import out, plain, say, warn
from grader.domain.grade import Usage
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.outputs.concerns import Holds, calibration_standing, rubric_points
from grader.store import Store
from grader.text.display import count, dollars, listed, number

_NAMES_SHOWN = 5
_SPELT = {
    "stale_mark": "stale mark",
    "unfinished_mark": "unfinished mark",
    "teacher_row": "your row",
}


def class_columns(rubric: Rubric) -> list[Column]:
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
        rows.append(class_row(result))
        if result.error and not result.is_graded:
            troubles.setdefault(f"{result.status}: {result.error}", []).append(result.id)
    print_rows(class_columns(rubric), rows)
    for trouble, ids in troubles.items():
        out.print(plain(f"{listed(ids, _NAMES_SHOWN)} - {trouble}"), soft_wrap=True)


def class_row(result: Result) -> list[str]:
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


def describe_usage(usage: Usage) -> str:
    return (
        f"{count(usage.calls, 'call')}, {usage.input_tokens:,} tokens in "
        f"({usage.cached_tokens:,} cached), {usage.output_tokens:,} out, "
        f"cost {dollars(usage.cost)}."
    )
