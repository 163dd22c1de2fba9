"""The errors that a teacher sees."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """What a command stopped to ask, as data, so that a page can ask it with buttons."""

    question: str  # for a teacher, so it names no option
    option: str  # the setting or keyword that takes the answer, such as `text_column`
    answers: dict[str, str | bool]  # each value, by its label; with none, the answer is typed


class GraderError(Exception):
    """Something the user can put right. The message names the cause and the cure."""

    def __init__(self, *message: object, choice: Choice | None = None) -> None:
        super().__init__(*message)
        self._choice = choice

    @property
    def choice(self) -> Choice | None:
        """Its own, or that of the error which it rewords."""
        cause = self.__cause__
        return self._choice or (cause.choice if isinstance(cause, GraderError) else None)


class EssayError(Exception):
    """This essay cannot be graded now, but others can. The message names the cause and the cure."""
