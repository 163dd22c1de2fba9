"""What travels on the channel, and which part of it each agent is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

from ag2.events import BaseEvent, DataInput, ModelRequest
from ag2.network import EV_PACKET, ChannelMetadata, Envelope, WorkflowAdapter
from pydantic import TypeAdapter

from grader.domain.essay import Flags
from grader.domain.grade import Answer, Role, Verdict
from grader.domain.rubric import Rubric
from grader.engines.wording import defuse
from grader.text.quotes import fold


@dataclass(frozen=True)
class Post:
    """One turn: its words, and beside them the facts that code has checked."""

    speaker: Role
    text: str
    done: bool = False  # this speaker's part is over; the graph routes on it, never on the words
    question: int | None = None  # the place in the rubric of the one asked or answered
    quotes: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # of the quotations' sentences
    confidence: float | None = None
    verdict: Verdict | None = None
    thinking: str = ""  # the whole reply, which only its own speaker is shown again
    flags: Flags = field(default_factory=dict)


_POST = TypeAdapter(Post)


def posts_in(log: Iterable[Envelope]) -> list[Post]:
    packets = (each.event_data for each in log if each.event_type == EV_PACKET)
    return [_POST.validate_python({**each["facts"], "text": each["body"]}) for each in packets]


def last_verdict(posts: Iterable[Post], rubric: Rubric) -> Verdict:
    """With its dimensions back in the rubric's order, since the hub's log sorts keys."""
    *_, verdict = (post.verdict for post in posts if post.verdict)
    scores = verdict.dimensions
    ids = [each.id for each in rubric.dimensions if each.id in scores]
    return replace(verdict, dimensions={key: scores[key] for key in ids})


def answers_in(posts: Iterable[Post], rubric: Rubric) -> tuple[Answer, ...]:
    return tuple(
        _answer(post, rubric.questions[post.question].text)
        for post in posts
        if post.speaker == "Student" and post.question is not None
    )


def _answer(post: Post, question: str) -> Answer:
    """A quotation counts only while the answer's own words hold it."""
    text = post.text
    held = [quote in text or fold(defuse(quote)) in fold(text) for quote in post.quotes]
    quotes, places = tuple(compress(post.quotes, held)), tuple(compress(post.places, held))
    return Answer(question, text, quotes, post.confidence, places)


def shown(event: BaseEvent) -> list[Post]:
    """What an agent's view gave it for this turn."""
    parts = event.parts if isinstance(event, ModelRequest) else []
    found = (part.data for part in parts if isinstance(part, DataInput))
    return [each for each in found if isinstance(each, Post)]


@dataclass(frozen=True)
class View:
    """An AG2 view policy. The default one keeps six messages, too few for the Evaluator."""

    name: str
    sees: Callable[[list[Post]], list[Post]]

    async def project(self, wal: list[Envelope], **_: Any) -> list[BaseEvent]:
        posts: Sequence[Any] = self.sees(posts_in(wal))
        return [ModelRequest([DataInput(post) for post in posts])]


class ExaminationAdapter(WorkflowAdapter):
    """A workflow channel with a view for each agent."""

    def __init__(self, views: Mapping[str, View]) -> None:
        super().__init__()
        self._views = views

    def default_view_policy(self, metadata: ChannelMetadata, participant_id: str) -> Any:
        return self._views[participant_id]


def packet(post: Post, channel_id: str, sender_id: str) -> Envelope:
    facts = _POST.dump_python(post, mode="json", exclude={"text"}, exclude_defaults=True)
    return Envelope(
        channel_id=channel_id,
        sender_id=sender_id,
        audience=None,
        event_type=EV_PACKET,
        event_data={"body": post.text, "facts": facts},
    )
