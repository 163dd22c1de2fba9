"""What the teacher and the student are told of a word limit and a late penalty."""

from grader.domain.essay import Essay, Flags
from grader.domain.rubric import Rubric
from grader.text.display import count, number


def length_note(essay: Essay, rubric: Rubric) -> str:
    """Empty unless the essay is outside the limit."""
    if rubric.words is None or not essay.text or essay.words in rubric.words:
        return ""
    return f"It has {count(essay.words, 'word')}, and the assignment asks for {rubric.words}."


def late_penalty(essay: Essay, rubric: Rubric) -> float:
    """In points. Work that is late by an unknown time is at least one day late."""
    days = (essay.days_late or 1) if rubric.late_per_day else 1
    return round(rubric.late_penalty * days, 2) if essay.late else 0.0


def lateness_flags(essay: Essay, rubric: Rubric) -> Flags:
    """Where the penalty would be a guess."""
    if essay.late_unclear and rubric.late_penalty:
        doubt = f'Its lateness is given as "{essay.late_unclear}", so no penalty is taken'
    elif essay.late and essay.days_late is None and rubric.late_per_day:
        doubt = "It is late, but nothing says by how long, so one day's penalty is taken"
    else:
        return {}
    return {"lateness_unclear": f"{doubt}; grade it with a sheet that has its `days late`."}


def penalty_note(essay: Essay, rubric: Rubric, score: float | None, waived: bool) -> str:
    """Empty unless the essay is late, has a score, and the rubric has a penalty."""
    if score is None or not (penalty := late_penalty(essay, rubric)):
        return ""
    if waived:
        return "Handed in late. The penalty is waived."
    earned, given = rubric.mark(score), rubric.mark(score, penalty)
    days = f"{count(essay.days_late, 'day')} " if rubric.late_per_day and essay.days_late else ""
    return (
        f"Handed in {days}late: {number(earned)} earned, less a penalty of "
        f"{number(earned - given)}, gives {number(given)} out of {number(rubric.out_of)}."
    )
