"""One essay's examination, from its first question to its grade or its failure."""

from collections.abc import Callable, Mapping

from grader.analysis.analyser import Analysis
from grader.domain.essay import Flags
from grader.domain.grade import Grade, Role, Turn
from grader.engines.engine import Engine, Trace
from grader.errors import EssayError
from grader.examination.agents import evaluator, examiner, reviewer, student
from grader.examination.channel import answers_in, last_verdict
from grader.examination.chat import hold_chat
from grader.examination.panel import Panel
from grader.text.display import printable
from grader.text.quotes import EssayIndex


async def examine(
    analysis: Analysis,
    panel: Panel,
    engines: Mapping[Role, Engine],
    trace: Trace,
    on_turn: Callable[[Turn], None],
) -> Grade:
    index = EssayIndex(analysis.text)
    members = [
        (examiner.agent(engines["Examiner"], trace, panel), examiner.VIEW),
        (student.agent(engines["Student"], trace, panel, analysis, index), student.VIEW),
        (evaluator.agent(engines["Evaluator"], trace, panel, analysis, index), evaluator.VIEW),
    ]
    if "Reviewer" in engines:
        second = reviewer.agent(engines["Reviewer"], trace, panel, analysis, index)
        members.append((second, reviewer.VIEW))
    posts, error = await hold_chat(members, panel.turn_limit, on_turn)
    if error and not isinstance(error, EssayError):
        raise error
    flags: Flags = {}
    for post in posts:
        flags |= post.flags | flags  # the first reason for a flag stands
    return Grade(
        status="failed" if error else "graded",
        verdict=None if error else last_verdict(posts, panel.rubric),
        error=printable(str(error)) if error else None,
        flags=flags,
        answers=answers_in(posts, panel.rubric),
        transcript=tuple(Turn(post.speaker, post.text) for post in posts),
        trace=tuple(trace.steps),
        usage=trace.usage,
    )
