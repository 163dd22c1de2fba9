"""An essay's drafts in the terminal."""

from dataclasses import asdict, dataclass

from rich.text import Text

from grader.cli.terminal import Column, out, plain, print_json, print_rows, say
from grader.domain.drafts import Draft, Revision
from grader.domain.exam import ExamResult
from grader.domain.result import Result
from grader.store import Store
from grader.text.diff import Edit, abridged
from grader.text.display import count, number

_BASES = {"model": "the engine's", "calibrated": "calibrated", "teacher": "your mark"}
_TAKEN = {True: "Taken", False: "Not yet", None: "Cannot tell"}
# The brackets are those of `git diff --word-diff`, for where there is no colour.
_EDITS = {"same": ("", "", ""), "removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}


@dataclass(frozen=True)
class _Total:
    draft: int
    score: float | None
    out_of: float


def print_drafts(store: Store, ids: list[str] | None, *, as_json: bool) -> None:
    """Without ids, every essay that has more than one draft."""
    found = False
    for whole in store.results(ids):
        pieces = (whole.parts or {"": whole}).items()
        if shown := {part: each for part, each in pieces if ids or each.revisions}:
            found = True
            (_print_as_json if as_json else _print_essay)(shown, _exam_totals(store, whole))
    if not found:
        say("No essay here has more than one draft.")


def _exam_totals(store: Store, whole: Result) -> list[_Total]:
    if not isinstance(whole, ExamResult):
        return []
    return [
        _Total(draft, whole.total_of(script), whole.rubric.out_of)
        for draft, script in store.submissions(whole.id).items()
        if draft <= whole.draft
    ]


def _print_as_json(shown: dict[str, Result], totals: list[_Total]) -> None:
    exam = {"exam_totals": [asdict(each) for each in totals]} if totals else {}
    for part, result in shown.items():
        print_json(result.to_json() | {"part": part or None, "drafts": _as_json(result)} | exam)


def _print_essay(shown: dict[str, Result], totals: list[_Total]) -> None:
    for part, result in shown.items():
        out.rule(plain(result.id + (part and f", {part}"), "bold"), align="left")
        _print_history(result)
    if totals:
        out.rule(plain(f"{result.id}, the whole exam", "bold"), align="left")
    for each in totals:
        score = "no total" if each.score is None else f"{number(each.score)}/{number(each.out_of)}"
        out.print(f"Draft {each.draft}: {score}")


def _as_json(result: Result) -> list[dict[str, object]]:
    revisions = {each.after.number: each.to_json() for each in result.revisions}
    return [each.to_json() | {"revision": revisions.get(each.number)} for each in result.drafts]


def _print_history(result: Result) -> None:
    for draft in result.drafts:
        out.print(plain(_heading(draft)))
    out.print()
    for revision in result.revisions:
        _print_revision(revision)
    if not result.revisions:
        out.print("There is no earlier draft to compare it with.")
    if result.has_mark_to_keep:
        out.print("Your earlier mark does not count for this draft. `grader review` can keep it.")


def _heading(draft: Draft) -> str:
    score = "no score"
    if draft.score is not None:
        score = f"{number(draft.score)}/{number(draft.rubric.out_of)} ({_BASES[draft.basis]})"
    return f"Draft {draft.number}: {count(draft.essay.words, 'word')}, {score}"


def _print_revision(revision: Revision) -> None:
    before, after = (f"Draft {each.number}" for each in (revision.before, revision.after))
    sizes = f"{count(revision.words('added'), 'word')} added, {revision.words('removed'):,} removed"
    out.print(plain(f"{before} to {after.lower()}: {sizes}", "bold"))
    out.print(Text.assemble(*map(_marked, abridged(revision.edits))), end="\n\n")
    rows = []
    for move in (*revision.moves.values(), revision.total):
        change, then, now = "", move.before, move.after
        if revision.comparable and then is not None and now is not None:
            change = f"{now - then:+.2f}"
        engines = " → ".join(map(number, move.model or ())) if revision.needs_engines_own else ""
        scores = ("" if each is None else number(each) for each in (then, now))
        rows.append([move.name, *scores, change, engines])
    headings = (before, after, "Change", "The engine alone")
    print_rows([Column("Dimension"), *(Column(each, right=True) for each in headings)], rows)
    if revision.follow_ups:
        out.print(plain(f"The next steps for {before.lower()}", "bold"))
        for each in revision.follow_ups:
            out.print(plain(f"{_TAKEN[each.taken]}: {each.step}"))
        out.print()


def _marked(edit: Edit) -> Text:
    opening, closing, style = _EDITS[edit.kind]
    words = edit.text.rstrip()
    return plain(f"{opening}{words}{closing}{edit.text[len(words) :]}", style)
