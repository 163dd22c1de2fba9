"""Following a run as it goes."""

from grader.domain.essay import Essay
from grader.domain.grade import Grade, Turn


class Watcher:
    """Subclass this and override what you need. The base class watches nothing."""

    def transcribing(self, done: int, scans: int) -> None:
        """This many of the scanned essays have been read, which comes before any is examined."""

    def part(self, name: str) -> None:
        """An exam's next part comes up. Each goes through the calls below, as a run does."""

    def starting(self, essays: int) -> None:
        """The models are ready, and this many essays are to be examined."""

    def turn(self, turn: Turn) -> None:
        """A turn was posted in one of the chats."""

    def finished(self, essay: Essay, grade: Grade) -> None:
        """An essay's grade, or its failure, has been saved."""
