"""One essay's AG2 group chat: a hub, a workflow channel and the graph of who may follow whom."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, cast

from ag2 import Agent
from ag2.events import BaseEvent, ModelMessage, ModelRequest, ModelResponse
from ag2.knowledge import MemoryKnowledgeStore
from ag2.network import (
    EV_CHANNEL_INVITE,
    AgentClient,
    AgentTarget,
    BaseHubListener,
    Envelope,
    FromSpeaker,
    Hub,
    TerminateTarget,
    Transition,
    TransitionGraph,
    WorkflowState,
    default_handler,
    register_condition,
)

from grader.domain.essay import Flags
from grader.domain.grade import Grade, Role, Turn
from grader.engines.callback import CallbackConfig
from grader.engines.tasks import Engine
from grader.errors import EssayError
from grader.examination.agents import TURNS, VIEWS, ChatConfig
from grader.examination.channel import (
    ExaminationAdapter,
    Post,
    View,
    answers_in,
    last_verdict,
    packet,
    posts_in,
    shown,
)
from grader.models.ag2_private import LeanStream
from grader.text.display import printable

_EVALUATED = "evaluated"


async def examine(
    engines: Mapping[Role, Engine], config: ChatConfig, on_turn: Callable[[Turn], None]
) -> Grade:
    """The grade is read from the channel. A chat that is cut short gives no verdict."""
    marking = 2 * (1 + config.max_revisions) if "Reviewer" in engines else 1
    max_turns = config.max_turns or 2 * len(config.rubric.questions) + 1 + marking
    agents = {role: _agent(role, engines[role], config) for role in TURNS if role in engines}
    posts, error = await _hold_chat(agents, max_turns, on_turn)
    if error and not isinstance(error, EssayError):
        raise error
    flags: Flags = {}
    for post in posts:
        flags |= post.flags | flags  # the first reason for a flag stands
    return Grade(
        status="failed" if error else "graded",
        verdict=None if error else last_verdict(posts, config.rubric),
        error=printable(str(error)) if error else None,
        flags=flags,
        answers=answers_in(posts, config.rubric),
        transcript=tuple(Turn(post.speaker, post.text) for post in posts),
    )


def _agent(role: Role, engine: Engine, config: ChatConfig) -> Agent[str]:
    async def reply(messages: Sequence[BaseEvent], *_: object) -> ModelResponse:
        post = await TURNS[role](engine, config, shown(messages[-1]))
        return ModelResponse(ModelMessage(post.text, metadata={"post": post}))

    return Agent(role, config=CallbackConfig(reply))


@dataclass
class Done:
    """Holds when this agent says that its part is over. No phrase in an essay can do that."""

    agent_id: str
    name: ClassVar[str] = "done"

    def evaluate(self, state: Any, envelope: Envelope) -> bool:
        return envelope.sender_id == self.agent_id and "done" in envelope.event_data["facts"]


register_condition(Done)


def transitions(ids: dict[str, str], max_turns: int) -> TransitionGraph:
    examiner, student, evaluator = ids["Examiner"], ids["Student"], ids["Evaluator"]
    allowed = [
        Transition(Done(examiner), AgentTarget(evaluator)),
        Transition(FromSpeaker(examiner), AgentTarget(student)),
        Transition(FromSpeaker(student), AgentTarget(examiner)),
    ]
    if reviewer := ids.get("Reviewer"):
        allowed += [
            Transition(FromSpeaker(evaluator), AgentTarget(reviewer)),
            Transition(Done(reviewer), TerminateTarget(_EVALUATED)),
            Transition(FromSpeaker(reviewer), AgentTarget(evaluator)),
        ]
    else:
        allowed.append(Transition(FromSpeaker(evaluator), TerminateTarget(_EVALUATED)))
    return TransitionGraph(initial_speaker=examiner, transitions=allowed, max_turns=max_turns)


class Ending(BaseHubListener):
    """Waits for the channel to close, or for a turn to fail, which AG2 would only log."""

    def __init__(self, max_turns: int) -> None:
        self.error: asyncio.Future[BaseException | None] = asyncio.Future()
        self._unfinished = EssayError(
            f"The examination reached its limit of {max_turns} turns unfinished. "
            "Raise --max-turns, or leave it out."
        )

    async def on_channel_event(self, channel_id: str, kind: str, payload: dict[str, Any]) -> None:
        if kind == "closed":
            self._end(None if payload["reason"] == _EVALUATED else self._unfinished)

    async def on_turn_failed(
        self, channel_id: str, agent_id: str, envelope_id: str, exc: BaseException
    ) -> None:
        self._end(exc)

    def _end(self, error: BaseException | None) -> None:
        if not self.error.done():
            self.error.set_result(error)


async def _hold_chat(
    agents: Mapping[Role, Agent[str]], max_turns: int, on_turn: Callable[[Turn], None]
) -> tuple[list[Post], BaseException | None]:
    """All that was posted, and what cut the chat short, if anything did.

    A hub for each essay keeps essays apart and memory flat.
    """
    hub = await Hub.open(MemoryKnowledgeStore(), ttl_sweep_interval=0, expectation_sweep_interval=0)
    try:
        # The plugin's five networking tools would add about 1,650 tokens to every call.
        clients = [await hub.register(agent, attach_plugin=False) for agent in agents.values()]
        ids = {client.agent.name: client.agent_id for client in clients}
        views = {ids[role]: VIEWS[role] for role in agents}
        hub.register_adapter(cast(Any, ExaminationAdapter(views)))
        hub.register_listener(ending := Ending(max_turns))
        for client in clients:
            client.on_envelope(partial(_handle, hub, client, on_turn))
        examiner, *others = clients
        channel = await examiner.open(
            type="workflow",
            target=[each.agent_id for each in others],
            knobs={"graph": transitions(ids, max_turns).to_dict()},
        )
        await _take_turn(hub, examiner, on_turn, channel.channel_id, "")
        error = await ending.error
        return posts_in(await hub.read_wal(channel.channel_id)), error
    finally:
        await hub.close()  # also cancels a call in flight


async def _handle(
    hub: Hub, client: AgentClient, on_turn: Callable[[Turn], None], envelope: Envelope
) -> None:
    """AG2's own handler, but for its choice of stream, which costs most of a turn's CPU time."""
    if envelope.event_type == EV_CHANNEL_INVITE:
        return await default_handler(envelope, client)
    state = cast(WorkflowState, hub.adapter_state(envelope.channel_id))
    is_latest = state is not None and state.last_envelope_id == envelope.envelope_id
    if is_latest and hub.can_send(envelope.channel_id, client.agent_id):
        await _take_turn(hub, client, on_turn, envelope.channel_id, envelope.envelope_id)
    return None


async def _take_turn(
    hub: Hub, client: AgentClient, on_turn: Callable[[Turn], None], channel_id: str, cause: str
) -> None:
    try:
        view = cast(View, hub.default_view_policy(channel_id, client.agent_id))
        [seen] = await view.project(await hub.read_wal(channel_id))
        reply = await client.agent.ask(*cast(ModelRequest, seen).parts, stream=LeanStream())
        post: Post = reply.response.metadata["post"]
        on_turn(Turn(post.speaker, post.text))
        await client.send_envelope(packet(post, channel_id, client.agent_id))
    except Exception as error:
        await hub.report_turn_failure(
            channel_id=channel_id, agent_id=client.agent_id, envelope_id=cause, exc=error
        )
