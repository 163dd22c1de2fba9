"""Model-written essays and rubrics for the built-in engine's tests."""

import random
from dataclasses import replace
from functools import cache

from grader.analysis.analyser import Analyser, features
from grader.analysis.kinds import is_read
from grader.domain.essay import Essay
from grader.domain.grade import Answer, Grade
from grader.domain.rubric import Dimension, Level, Question, Rubric
from grader.domain.setup import Setup
from grader.engines.builtin.judge import judge
from grader.store import Store

LEVELS = (Level(4, "Explains it in depth."), Level(3), Level(2, "Mentions it."), Level(0))

TRAFFIC = Rubric(
    title="Closing the town centre to cars",
    topic="Should our town close its centre to cars?",
    questions=(
        Question("What does the essay say about health?", ("health",)),
        Question("How would shops and jobs be affected?", ("trade",)),
        Question("What does the essay say about people who are disabled or elderly?", ("access",)),
        Question("How would the scheme be paid for?", ("cost",)),
    ),
    dimensions=(
        Dimension("health", "Health", 25, "Considers air quality and exercise.", levels=LEVELS),
        Dimension("trade", "Local economy", 20, "Considers businesses.", levels=LEVELS),
        Dimension("access", "Accessibility", 20, levels=LEVELS),
        Dimension("cost", "Funding", 20, "Says how the scheme is financed.", levels=LEVELS),
        Dimension("conventions", "Conventions", 15, "Spelling and punctuation.", "essay", LEVELS),
    ),
)

PARAGRAPHS = {
    "opening": "Every morning a queue of cars crawls past the old market hall. I believe that our "
    "town should close its centre to traffic, and that a well-planned scheme would serve everyone.",
    "health": "Exhaust fumes damage children's lungs, and asthma is twice as common beside the "
    "High Street as on the hill. Cleaner air would mean fewer hospital visits. People who walk or "
    "cycle also get daily exercise, which protects them against heart disease and obesity.",
    "trade": "Shopkeepers worry that their customers will vanish. Yet pedestrians linger and spend "
    "more than drivers do, so cafés and small businesses usually see their takings rise. When a "
    "neighbouring town tried it, empty stores reopened and hired forty new staff.",
    "access": "Not everybody can walk half a mile. My grandmother uses a wheelchair, and she calls "
    'the present kerbs "an obstacle course". Blue badge holders must therefore keep their parking '
    "spaces, and a low-floor shuttle should carry frail pensioners to the square.",
    "cost": "New paving and signs would need about two million pounds. The council could raise "
    "half of that money from a levy on office car parks. A government grant would cover the "
    "remainder, so local taxes need not go up.",
    "close": "In conclusion, the streets were built for people long before engines arrived. We "
    "should give them back.",
}
ESSAY = "\n\n".join(PARAGRAPHS.values())

FILLER = [
    "i think cars is bad and stuff",
    "My freind has a car and it dont work alot of the time.",
    "the town is realy busy becuase their is cars",
    "Cars are good and also bad.",
    "I like to go to town with my mom and we get food and then we go home.",
    "Thats why i think it.",
]


analyser = cache(Analyser)


def without(part):
    return "\n\n".join(text for name, text in PARAGRAPHS.items() if name != part)


def examine(text, rubric=TRAFFIC):
    """What the built-in Student and Evaluator make of an essay."""
    rubric = rubric.for_machine
    analysis = analyser(rubric).analyse(text)
    answers = tuple(
        Answer(
            q.text,
            "",
            tuple(analysis.passages(q)),
            is_read(rubric, q) and analysis.find(q).confidence,
        )
        for q in rubric.questions
    )
    verdict = judge(analysis, answers)
    rows = {}
    for row in rubric.dimensions:  # as in the chat, where a row takes its answers' quotations
        quotes = [each for n in rubric.question_numbers(row) for each in answers[n - 1].quotes]
        if found := verdict.dimensions.get(row.id):
            rows[row.id] = replace(found, quotes=tuple(dict.fromkeys([*found.quotes, *quotes])))
    verdict = replace(verdict, dimensions=rows)
    return Grade("graded", verdict, answers=answers, features=features(analysis))


def scores(text, rubric=TRAFFIC):
    return {key: each.score for key, each in examine(text, rubric).verdict.dimensions.items()}


def total(text, rubric=TRAFFIC):
    return rubric.total(scores(text, rubric))


def pupils(how_many):
    """Essays made of more or fewer of the good sentences, and a strict teacher's mark for each."""
    chance, made = random.Random(1), {}
    for number in range(how_many):
        skill = chance.random()
        split = [text.removesuffix(".").split(". ") for text in PARAGRAPHS.values()]
        kept = [[f"{each}." for each in part if chance.random() < skill] for part in split]
        good = sum(map(len, kept))
        kept.append(chance.sample(FILLER, 1 + round(4 * (1 - skill))))
        text = "\n\n".join(" ".join(part) for part in kept if part)
        made[f"p{number:02}"] = (text, 20 + 3 * good + chance.randint(-3, 3))
    return made


def fill(folder, grades, rubric=TRAFFIC):
    """A results folder holding these {id: (text, grade)}."""
    store = Store(folder, create=True)
    store.use_setup(Setup(rubric, {"Evaluator": "builtin"}))
    add(store, grades)
    return store


def add(store, grades):
    for essay_id, (text, grade) in grades.items():
        essay = Essay(essay_id, text)
        store.add_essays([essay])
        store.save_grade(essay, grade)
