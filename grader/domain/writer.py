"""Who handed an essay in, as a file's name or a sheet's row tells it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Writer:
    id: str
    name: str | None = None
    lms: str | None = None
    late: bool = False
    days_late: int | None = None
    late_unclear: str = ""
    aliases: tuple[str, ...] = ()  # e-mail addresses and student numbers, to be masked
    other_names: tuple[str, ...] = ()  # as a form asked for it, beside the account's name
    username: str = ""  # masked like a part of the name
    squashed_name: str = ""  # "okaformira", which is all that a Canvas upload says
