"""Who handed an essay in, as a file's name or a sheet's row tells it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Writer:
    id: str
    name: str | None = None
    lms: str | None = None
    late: bool = False
    days_late: int | None = None
    aliases: tuple[str, ...] = ()  # their other names, addresses and numbers
    team: str = ""
