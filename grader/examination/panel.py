"""What all the examinations of one run have in common."""

from dataclasses import dataclass, replace
from functools import cached_property

from grader.domain.grade import Role
from grader.domain.rubric import Rubric
from grader.domain.scheme import point_by_point
from grader.examination.prompts import Prompt
from grader.examination.voice import Comment


@dataclass(frozen=True)
class Anchor:
    """An essay that the teacher has marked, shown to the Evaluator as an example."""

    essay_id: str
    digest: str
    text: str  # with no known name in it
    score: float


@dataclass(frozen=True)
class Panel:
    rubric: Rubric
    prompts: dict[Role, Prompt]
    context_tokens: dict[Role, int]  # of each role's engine
    max_revisions: int = 2
    max_turns: int | None = None
    anchors: tuple[Anchor, ...] = ()
    one_pass: bool = False
    comments: tuple[Comment, ...] = ()  # the teacher's, shown with the anchors
    searched: bool = False  # a search gives the answers, and the Evaluator can make up for a miss

    def for_essay(self, essay_id: str) -> "Panel":
        """No essay is shown the teacher's word on itself."""
        anchors = tuple(each for each in self.anchors if each.essay_id != essay_id)
        comments = tuple(each for each in self.comments if each.essay_id != essay_id)
        return replace(self, anchors=anchors, comments=comments)

    @cached_property
    def rows(self) -> Rubric:
        """The rubric as the Evaluator scores it, with a row for each key point."""
        return point_by_point(self.rubric)

    @property
    def turn_limit(self) -> int:
        if self.max_turns is not None:
            return self.max_turns
        marking = 2 * (1 + self.max_revisions) if "Reviewer" in self.prompts else 1
        return 2 * len(self.rubric.questions) + 1 + marking
