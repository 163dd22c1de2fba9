"""A results folder filled directly, so that the pages can be tested on scores known in advance."""

from grader.domain.essay import Essay
from grader.domain.grade import Answer, DimensionScore, Grade, Turn, Verdict
from grader.domain.rubric import Band, Dimension, Level, Question, Rubric
from grader.domain.setup import Setup
from grader.store import Store

LEVELS = (Level(4, "Convincing."), Level(3, "Clear."), Level(2, "Partial."), Level(1, "Faint."))
RUBRIC = Rubric(
    title="Should the library open on Sundays?",
    questions=(Question("What is the claim?", ("CL",)), Question("What would it cost?", ("EV",))),
    dimensions=(
        Dimension("CL", "Claim", 50, "Takes a side.", levels=LEVELS),
        Dimension("EV", "Evidence", 50, "Backs it up.", levels=LEVELS),
    ),
    round_to=5,
    bands=(Band("Merit", 70), Band("Pass", 40)),
)
CLAIM = "The library should open on Sundays."
COST = "One more librarian would cost the town little."
FILLER = "Many families have no quiet room at home, and the week is too full for reading."


def essay(essay_id, paragraphs=2, **fields):
    text = "\n\n".join([f"{CLAIM} So thinks {essay_id}.", *[FILLER] * paragraphs, COST])
    return Essay(essay_id, text, **fields)


def grade(claim, evidence, *, costed=True, spread=None, **fields):
    cost = (COST,) if costed else ()
    dimensions = {
        "CL": DimensionScore(claim, "The machine saw a side taken.", (CLAIM,), spread),
        "EV": DimensionScore(evidence, "The machine weighed the support.", cost, spread),
    }
    answers = (
        Answer("What is the claim?", f'It says "{CLAIM}"', (CLAIM,)),
        Answer("What would it cost?", "It speaks of a librarian.", cost),
    )
    transcript = (
        *(
            turn
            for answer in answers
            for turn in (Turn("Examiner", answer.question), Turn("Student", answer.text))
        ),
        Turn("Evaluator", f"CL | {claim} | EV | {evidence}"),
    )
    verdict = Verdict("The machine's summary.", dimensions)
    return Grade("graded", verdict, answers=answers, transcript=transcript, **fields)


def fill(folder, *graded, rubric=RUBRIC, accepted=True):
    """Store each (essay, grade) pair. A grade of None leaves the essay pending.

    The teacher has accepted the class, so that its grades can be exported.
    """
    store = Store(folder, create=True)
    store.use_setup(Setup(rubric, dict.fromkeys(("Examiner", "Student", "Evaluator"), "builtin")))
    store.add_essays(each for each, _ in graded)
    for each, its_grade in graded:
        if its_grade:
            store.save_grade(each, its_grade)
    store.accept_class(accepted)
    return store
