"""How a call to an engine is made, and the token probabilities that may come back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CallOptions:
    """How one call should be made. A service ignores what it cannot do."""

    reply_tokens: int  # room for the visible reply; a service adds what its model needs to think
    grammar: str | None = None  # GBNF
    probabilities: bool = False
    system_recurs: bool = True  # later calls have the same system prompt, so it is worth caching


@dataclass(frozen=True)
class Token:
    text: str
    alternatives: dict[str, float]  # the likeliest tokens at this place, and their probabilities
