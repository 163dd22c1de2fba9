"""Reply a key from the environment, and keeping it out of everything that is shown or saved."""

import os
import re
from contextvars import ContextVar
from dataclasses import dataclass, field

from grader.errors import GraderError

# Servers echo keys whole, or with the middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w.*-]{4,}|\bAIza[\w-]{8,}|[\w-]*\*{3,}[\w-]*|(?<=Bearer )\S{8,}")
# One that was typed on the page. It is set in the thread of one run, and goes with it.
typed_key: ContextVar[str] = ContextVar("typed_key", default="")


@dataclass(frozen=True)
class Key:
    variable: str
    value: str = field(default="", repr=False)

    @property
    def for_sdk(self) -> str:
        """The SDKs insist on a key, even for a server that wants none."""
        return self.value or "no-key"

    def scrub_error(self, text: str) -> str:
        if self.value:
            edge = r"\b" if len(self.value) < 8 else ""  # a key of "x" is not every letter x
            text = re.sub(edge + re.escape(self.value) + edge, "[key]", text)
        return _KEY_LIKE.sub("[key]", text)

    def scrub_reply(self, text: str) -> str:
        """A short key is a placeholder, such as "ollama", and may be a word of the essay."""
        return text.replace(self.value, "[key]") if len(self.value) >= 16 else text


def find_key(spec: str, *variables: str, required: bool) -> Key:
    for variable in variables:
        if value := (typed_key.get() or os.environ.get(variable, "")).strip():
            if not re.fullmatch(r"[!-~]+", value):
                raise GraderError(
                    f"{variable} holds a space or a character that no key has. Copy the key again."
                )
            return Key(variable, value)
    if required:
        raise GraderError(
            f"{spec} needs a key. Set {variables[0]}, or grade without one using --model builtin."
        )
    return Key(variables[0])
