"""A small model's verdict, put together from its one-line replies."""

import asyncio
from types import SimpleNamespace

from ag2.events import ModelMessage

from grader.domain.rubric import Dimension, Rubric
from grader.engines.engine import Reply, Trace
from grader.engines.piecemeal import Piecemeal
from grader.engines.tasks import Evaluate
from grader.models.calls import Token


def test_a_quotation_in_apostrophes_is_checked_against_the_essay():
    written = {"The essay": " cites 'a study by the board'.", "Next time, try to": " add a figure."}

    async def complete(message, opening, options):
        return Reply(ModelMessage(written.get(opening, "3")), tokens=(Token("3", {"3": 1.0}),))

    rubric = Rubric("", (), (Dimension("WHY", "Causes", 1, judge_from="essay"),))
    task = Evaluate(SimpleNamespace(text="The river flooded."), (), rubric, {"WHY": ""})
    outcome = asyncio.run(Piecemeal(task, complete, Trace()).verdict())
    assert outcome.verdict.dimensions["WHY"].score == 50
    assert outcome.verdict.dimensions["WHY"].advice == "Next time, try to add a figure."
    assert "study" not in outcome.text
