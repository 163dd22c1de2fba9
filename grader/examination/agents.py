"""The four agents: what each sees of the channel, the task it hands its engine, and its post."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from grader.domain.grade import Role
from grader.domain.rubric import Rubric
from grader.engines.tasks import Ask, CheckVerdict, Engine, Evaluate, Find
from grader.engines.wording import examiners_script
from grader.examination.channel import Post, View, answers_in, last_verdict
from grader.text.display import one_line, printable
from grader.text.tokens import shortened


@dataclass(frozen=True)
class ChatConfig:
    rubric: Rubric
    max_revisions: int  # how often the Reviewer may send a verdict back
    max_turns: int | None  # None allows as many as a whole examination can take


async def examiner(engine: Engine, config: ChatConfig, seen: list[Post]) -> Post:
    """Asks the teacher's questions in order, and then hands over."""
    task = Ask(examiners_script(config.rubric), tuple(post.thinking for post in seen))
    post = Post("Examiner", task.due, thinking=await engine.ask(task))
    if len(seen) == len(config.rubric.questions):
        return replace(post, done=True)
    return replace(post, question=len(seen))


async def student(engine: Engine, config: ChatConfig, seen: list[Post]) -> Post:
    """Answers the last question from the essay alone."""
    [asked] = seen
    place = asked.question or 0
    found = await engine.find(Find(config.rubric.questions[place], place + 1, asked.text))
    post = Post("Student", found.text, question=place, flags=found.flags)
    return replace(post, quotes=found.quotes, places=found.places, confidence=found.confidence)


async def evaluator(engine: Engine, config: ChatConfig, seen: list[Post]) -> Post:
    """Scores the answers that are on the channel."""
    reviews = tuple(post.text for post in seen if post.speaker == "Reviewer")
    reviewed = seen[-2].text if reviews else ""
    task = Evaluate(config.rubric, answers_in(seen, config.rubric), reviews, reviewed)
    found = await engine.evaluate(task)
    return Post("Evaluator", found.text, verdict=found.verdict, flags=found.flags)


async def reviewer(engine: Engine, config: ChatConfig, seen: list[Post]) -> Post:
    """A second marker, who passes the verdict or sends it back."""
    verdict, said = last_verdict(seen, config.rubric), tuple(post.text for post in seen)
    round_number = 1 + sum(post.speaker == "Reviewer" for post in seen)
    task = CheckVerdict(answers_in(seen, config.rubric), verdict, said, round_number)
    opinion = await engine.review(task)
    if opinion.objection is None:
        return Post("Reviewer", opinion.text, done=True, flags=opinion.flags)
    # An objection cannot move a score that no language model gave.
    if round_number <= config.max_revisions and verdict.was_read:
        return Post("Reviewer", opinion.text)
    objection = shortened(one_line(printable(opinion.objection)), 80)
    flags = {"unverified": f"The Reviewer did not pass the last verdict: {objection}"}
    return Post("Reviewer", opinion.text, done=True, flags=flags)


def _spoken_aloud(posts: list[Post]) -> list[Post]:
    return [replace(post, thinking="") for post in posts]


TURNS: dict[Role, Callable[[Engine, ChatConfig, list[Post]], Awaitable[Post]]] = {
    "Examiner": examiner,
    "Student": student,
    "Evaluator": evaluator,
    "Reviewer": reviewer,
}
VIEWS: dict[Role, View] = {
    "Examiner": View("own_turns", lambda posts: [p for p in posts if p.speaker == "Examiner"]),
    "Student": View("last_question", lambda posts: _spoken_aloud(posts[-1:])),
    "Evaluator": View("examination", _spoken_aloud),
    "Reviewer": View("examination", _spoken_aloud),
}
