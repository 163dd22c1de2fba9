"""Writes reference.md from the code. tests/test_manual.py fails while the page is stale."""

import ast
import inspect
from dataclasses import replace
from pathlib import Path
from typing import Any

from typer.main import get_command

import grader
from grader.cli import app
from grader.domain.feedback import NextStep, Note
from grader.domain.grade import DimensionScore, Grade, PointMade, Step, Turn, Verdict
from grader.domain.mark import Calibration, Mark
from grader.domain.rubric import Dimension
from grader.lms.receipt import LeftOut, Receipt
from grader.measurement.ranking import Place, Ranking
from grader.outputs.forgetting import Forgotten

PAGE = Path(__file__).with_name("reference.md")
COMMAND = "python docs/make_reference.py"

FRAME = """\
# Reference

[Commands](#commands), [JSON](#json) and [Python](#python). `{command}` writes this page.

## Commands

Results go to stdout and messages to stderr. Any command exits 2 for a bad argument, rubric or
model setting, and 130 when interrupted. `grade` exits 1 unless every essay is graded, held or not.
`grader --version` prints the version, and each command takes `--help`.

{commands}

## JSON

With `--json`, `grade`, `show` and `feedback` print one object a line, in input order.
`grade --dry-run` gives only what was handed in, its status and its flags.
[`validate`](validate.md#the-statistics) prints an object of its own.

{fields}

`show --drafts` adds `drafts`, with each one's text and scores, and for an exam `part` and
`exam_totals`.

## Python

```python
import grader

result = grader.grade_text(essay, "ai-grading")
print(result.score, result.dimensions["EI"].quotes)

settings = grader.Settings(evaluator_model="ollama:llama3.2")
run = grader.grade("essays/", "mine.yaml", out="results/7b", settings=settings)
for result in run.results():
    print(result.id, result.status, result.score, list(result.flags))

fit = grader.calibrate("results/7b", "marks.csv")
print(fit.calibration.qwk, fit.calibration.reliable, fit.notes, fit.calibration.notes)

check = grader.validate("results/7b", "marks.csv", group="gender")
print(check.comparison.machine.qwk.value, check.comparison.passed, check.notes)

grader.export("results/7b", "xlsx", "7b.xlsx")
```

From async code or a notebook, call `grade` with `asyncio.to_thread`. The command sets
`OPENBLAS_NUM_THREADS=1` unless you have set it. Do the same before you import numpy, whose idle
threads otherwise slow a batch.

{api}

### What they return

These are not imported from `grader`.

{returned}
"""

MEANINGS = {
    "id student source words notes hidden_text": "What was handed in",
    "late days_late": "Its [lateness](essays.md#lateness)",
    "draft withdrawn": "Its [draft's](grading.md#drafts) number; whether its file has gone",
    "status error": "[Its status](grading.md#the-results-folder); the cause and the cure",
    "score out_of rounded band": "The grade that stands",
    "basis": "Whose it is: `model`, `calibrated` or `teacher`",
    "rubric_score": "The weighted sum of the rows",
    "subtotal": "While a row of yours is awaited, the `score` and `out_of` so far",
    "held held_reasons": "[Why it may not go out](export.md#what-is-held)",
    "provisional": "Whether it is the engine's own, in a class that nobody has checked",
    "penalty penalty_waived": "The [late penalty](rubrics.md#house-rules)",
    "final_score": "The mark given: `score`, rounded if the rubric says so, less the penalty",
    "model_score machine_score": "The engine's total; the grade after calibration and the scale",
    "mark": "Your mark, or `null`",
    "interval": "The 90% interval of a [calibrated](calibration.md) score, or `null`",
    "dimensions": "Each row, by id. `level` is its name, if it has one, `quotes` are best first, "
    "and `questions` are the numbers of those that it rests on.",
    "dimensions.key_points": "Each point of a [marking scheme](rubrics.md#marking-schemes)",
    "summary next_steps": "The [feedback](feedback.md), as the student is shown it",
    "margin": "The student's notes. `kind` is `praise`, `advice` or `correction`, and `by` is "
    "`machine` or `teacher`.",
    "flags flag_reasons": "[What to look at](flags.md)",
    "parts": "An [exam's](exams.md) answers by name, each an object like this one",
    "blank": "Whether an answer was left blank",
    "revision": "Beside the draft before, or `null`",
    "revision.total": "Its totals. Each of `revision.dimensions` is the same.",
    "revision.next_steps": "The earlier draft's",
    "transcript": "The accepted turns",
    "usage": "Of the attempt that gave this grade",
    "trace": "With `show --trace`: every reply, rejected ones too",
    "rank tied too_close_to_call rank_range": "With [`show --rank`](grading.md#shortlists)",
}
# Their other members are the grader's own business.
MEMBERS = {
    "Essay": "id text student",
    "Rubric": "title topic out_of questions dimensions",
    "Result": "essay rubric id status error score rubric_score final_score basis held flags "
    "dimensions summary margin next_steps parts drafts revisions to_json",
    "Settings": " ".join(inspect.signature(grader.Settings).parameters),
    "Calibration": "marks qwk interval reliable notes within",
    "Receipt": "path written left_out without_essay notes warnings",
    "Validation": "comparison calibrated held_out conclusion notes to_json",
}


def page() -> str:
    public = [getattr(grader, name) for name in grader.__all__]
    public.sort(key=inspect.isclass)
    returned = (Calibration, Ranking, Place, Receipt, LeftOut, Forgotten)
    return FRAME.format(
        command=COMMAND,
        commands="\n\n".join(commands(get_command(app), "grader")),
        fields=fields(),
        api="\n\n".join(f"### grader.{each.__name__}\n\n{stubs(each)}" for each in public),
        returned=stubs(*returned),
    )


def table(heading: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = (heading, ("---",) * len(heading), *rows)
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def commands(command: Any, name: str) -> list[str]:
    if children := getattr(command, "commands", None):
        return [
            part for key, child in children.items() for part in commands(child, f"{name} {key}")
        ]
    about = " ".join(command.help.split("Example")[0].split())
    rows = [option(each) for each in command.params if not each.hidden]
    return [f"### {name}", about, *([table(("Give", "Meaning"), rows)] if rows else [])]


def option(param: Any) -> tuple[str, str]:
    if param.param_type_name == "argument":
        return f"`{param.metavar}`", param.help
    value = "" if param.is_flag else f" {param.metavar or param.name.upper()}"
    names = ", ".join(f"`{name}{value}`" for name in (*param.opts, *param.secondary_opts))
    default = f" Default: {param.default}." if param.default else ""
    return names, param.help + (" Required." if param.required else default)


def example() -> dict[str, Any]:
    """The JSON of a second draft that has one of everything."""
    text = "Cars should stay out."
    rubric = grader.Rubric("Cars", (), (Dimension("row", "Row", 1),))
    score = DimensionScore(50, key_points=(PointMade("No cars.", met=False),))
    notes, steps = (Note(text, "advice", "Why?"),), (NextStep("Say why."),)
    grade = Grade(
        "graded",
        Verdict("", {"row": score}, notes=notes, steps=steps),
        transcript=(Turn("Student", text),),
        trace=(Step("Student", "accepted", text),),
    )
    first = grader.Result(grader.Essay("ann", text), rubric, grade, mark=Mark())
    second = replace(first, essay=grader.Essay("ann", f"{text} They smell."), draft=2)
    second = replace(second, earlier=tuple(first.drafts))
    return second.to_json(trace=True) | Place("ann", 1, False, 1, 1, False).to_json()


def fields() -> str:
    shown = example()
    shown["dimensions"] = shown["dimensions"]["row"]
    described = {name for names in MEANINGS for name in names.split()}
    if missing := shown.keys() - described:
        raise SystemExit(f"Add {sorted(missing)} to MEANINGS, in {__file__}.")
    rows = [
        (quoted(names.split()), meaning, quoted(keys_within(shown, names.split())))
        for names, meaning in MEANINGS.items()
    ]
    return table(("Field", "Holds", "Its keys"), rows)


def keys_within(shown: dict[str, Any], paths: list[str]) -> list[str]:
    values = []
    for path in paths:
        value: Any = shown
        for key in path.split("."):
            value = value[key]
        values.append(value[0] if isinstance(value, list) and value else value)
    return list(values[0]) if len(values) == 1 and isinstance(values[0], dict) else []


def quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def stubs(*things: Any) -> str:
    blocks = []
    for thing in things:
        source = inspect.getsource(thing)
        [node] = ast.parse(source).body
        blocks.append("\n".join(stub(node, source.splitlines())))
    return "```python\n" + "\n\n".join(blocks) + "\n```"


def stub(node: Any, source: list[str]) -> list[str]:
    """A definition's own lines, with their comments, and without the code inside it."""
    if isinstance(node, ast.AnnAssign):
        line, sign, comment = source[node.lineno - 1].partition("  # ")
        return [line.split(" = field(")[0] + sign + comment]
    first = node.body[0]
    starts = min(each.lineno for each in (first, *getattr(first, "decorator_list", ())))
    lines = source[node.lineno - 1 : first.end_lineno if ast.get_docstring(node) else starts - 1]
    if isinstance(node, ast.ClassDef):
        members = (each for each in node.body if is_public(each, node.name))
        return lines + [line for each in members for line in stub(each, source)]
    if not ast.get_docstring(node):
        lines[-1] += " ..."
    return ["    @property"] * bool(node.decorator_list) + lines


def is_public(member: ast.stmt, owner: str) -> bool:
    match member:
        case ast.AnnAssign(target=ast.Name(name)) | ast.FunctionDef(name):
            return name in MEMBERS[owner].split() if owner in MEMBERS else name[0] != "_"
    return False


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
