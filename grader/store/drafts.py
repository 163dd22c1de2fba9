"""Which text stands under an id, given all that the folder has held under it.

A text from where the present one came takes its place. From anywhere else, an earlier draft is set
aside, and an unrelated text stops the run. Whatever stands on a guess is flagged.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from grader.domain.essay import Essay
from grader.domain.rubric import Rubric
from grader.errors import Choice, GraderError
from grader.intake.scripts import with_answers
from grader.store.origins import StoredEssay, within
from grader.text.display import count, listed
from grader.text.names import Name
from grader.text.runs import Run, is_revision, phrases

_DRAFT, _LATENESS = "draft_unclear", "lateness_unclear"
_IN_A_TEMPLATE = 3  # a phrase in so many essays says nothing of who wrote it


class History:
    """`roots` are the places that this run reads.

    With `forced`, whatever it finds stands; `afresh` says that it is another assignment too.
    """

    def __init__(
        self,
        held: Sequence[StoredEssay],
        roots: Sequence[str],
        rubric: Rubric,
        forced: bool,
        afresh: bool,
    ) -> None:
        self.notes: list[str] = []
        self.set_aside: list[str] = []
        self._held = {each.essay.id: each for each in held}
        self._roots, self._rubric = roots, rubric
        self._forced, self._afresh = forced or afresh, afresh

    def standing(self, essays: Sequence[Essay]) -> list[Essay]:
        found = [self._standing(each) for each in essays if not self._is_spare_draft(each)]
        if self.set_aside:
            self.notes.append(
                f"A later draft is here already, and still stands, for {listed(self.set_aside)}. "
                "To go back to the earlier one, grade its file with --replace."
            )
        return found

    def _is_spare_draft(self, essay: Essay) -> bool:
        """It came in one run with the draft that followed it."""
        held = None if essay.id in self._held else self._held.get(essay.claimed_id)
        return held is not None and _is_among(essay, held.others)

    def _standing(self, essay: Essay) -> Essay:
        if (held := self._held.get(essay.id)) is None:
            return essay
        present = held.essay
        # Text that came from no file was given for this id on purpose.
        in_place = not (essay.has_file and present.has_file) or within(held, self._roots)
        is_same = essay.digest == present.digest or essay.file_digest == present.file_digest != ""
        if is_same:
            essay = self._again(essay, present, in_place)
        elif not self._forced and _gives_way(essay, held, in_place):
            self.set_aside.append(essay.id)
            if list(present.answers) == list(essay.answers):
                return present
            return with_answers(replace(present, answers={}), self._rubric.parts)
        else:
            if doubt := self._doubt(essay, held, in_place):
                essay = self._flagged(essay, _DRAFT, f"{doubt} Check that it is the one to count.")
            if present.late and not (_says_lateness(essay) or self._afresh):
                essay = essay.as_late_as(present)
        if not self._forced and (left := left_out_of(essay, present)):
            doubt = f"It has nothing for {', '.join(left)}, which the draft before it answered."
            if is_same or not in_place:
                essay = replace(
                    essay, answers=essay.answers | {n: present.answers[n] for n in left}
                )
                doubt += " That answer counts; for a blank, grade it again with --replace."
            essay = self._flagged(essay, _DRAFT, doubt)
        return _with_names(essay, present)

    def _again(self, essay: Essay, present: Essay, in_place: bool) -> Essay:
        """The same text keeps its doubts, and is not made late by being uploaded again."""
        was_known = present.days_late is not None or (present.lms == "canvas" and not present.late)
        if not _says_lateness(essay) or (essay.lms and essay.days_late is None and was_known):
            if essay.late > present.late:
                self._tell(f"{essay.id} came again late, but the same text was here on time.")
            essay = essay.as_late_as(present)
        then, now = _lateness(present), _lateness(essay)
        for name in present.flags.keys() & ({_DRAFT, _LATENESS} if then == now else {_DRAFT}):
            essay = self._flagged(essay, name, present.flags[name])
        if then != now and self._rubric.late_penalty:
            self._tell(f"{essay.id} was {then}, and is now {now}.")
            if present.days_late is not None and not in_place:
                doubt = f"The same text was {then} in {present.source}. Check which is right."
                essay = self._flagged(essay, _LATENESS, doubt)
        return essay

    def _tell(self, of_lateness: str) -> None:
        self.notes += [of_lateness] * bool(self._rubric.late_penalty)

    def _flagged(self, essay: Essay, name: str, reason: str) -> Essay:
        return essay if self._forced else essay.flagged({name: reason})

    def _doubt(self, essay: Essay, held: StoredEssay, in_place: bool) -> str:
        """Why a text that takes the present one's place may not be the student's next draft."""
        present = held.essay
        if are_two_students(essay, present):
            if essay.text and present.text and not self._is_revision(essay, present):
                raise GraderError(
                    f"Essay {essay.id!r} in these results is by {present.student}, and the one in "
                    f"{essay.source or 'this run'} is by {essay.student}. Nothing was changed. "
                    "Give another class its own folder with --out, or each student their own id."
                )
            return f"The draft before it was by {present.student}."
        if self._forced or not (essay.text and essay.has_file):
            return ""
        if _is_among(essay, held.others):
            return "It was here before, and has come back in place of another draft."
        if in_place:
            is_numbered = essay.id.isdigit() and not (essay.lms or essay.student)
            if present.text and is_numbered and not is_revision(present.text, essay.text):
                return "It is unrelated to the text that had this number, and has no name."
            return ""
        if present.text and not (self._is_revision(essay, present) or left_out_of(essay, present)):
            if not _is_one_student(essay, present):
                raise GraderError(
                    f"Essay {essay.id!r} in these results came from {present.source}, and the one "
                    f"in {essay.source} is an unrelated text. Nothing was changed.\nIf it is "
                    "another student's, give it a name or id of its own.\nIf it is to count in "
                    "place of the first, add --replace.",
                    choice=Choice(
                        f"{essay.source} is unrelated to the essay that is here as {essay.id}. "
                        "Is it the same student's?",
                        "replace",
                        {"Yes, count it in place of the first": True},
                    ),
                )
            return f"It is unrelated to the draft before it, from {present.source}."
        if any(within(StoredEssay(each), self._roots) for each in held.others):
            return f"It comes from where an earlier draft did, and displaces {present.source}."
        return ""

    def _is_revision(self, essay: Essay, present: Essay) -> bool:
        return is_revision(present.text, essay.text, self._template)

    @cached_property
    def _template(self) -> set[Run]:
        """What two students' papers share because it was printed on them."""
        found = Counter(run for each in self._held.values() for run in phrases(each.essay.text))
        printed = phrases(repr(self._rubric).replace("\\n", " "))
        return printed | {run for run, essays in found.items() if essays >= _IN_A_TEMPLATE}


def _gives_way(essay: Essay, held: StoredEssay, in_place: bool) -> bool:
    present = held.essay
    if held.withdrawn or not present.text:
        return False
    is_dated = essay.attempt and essay.lms == present.lms and _is_one_student(essay, present)
    if is_dated and essay.attempt < present.attempt and is_revision(present.text, essay.text):
        return True
    return _is_among(essay, held.earlier) and not in_place


def _is_among(essay: Essay, drafts: Sequence[Essay]) -> bool:
    return any(each.digest == essay.digest for each in drafts)


def left_out_of(script: Essay, earlier: Essay) -> list[str]:
    """The parts that an earlier script answered and this one, such as a resit, does not."""
    answered = {name for name, answer in earlier.answers.items() if answer.text}
    missing = (name for name, answer in script.answers.items() if not answer.text)
    return [] if script.problem else [name for name in missing if name in answered]


def are_two_students(one: Essay, other: Essay) -> bool:
    return bool(one.student and other.student) and not _names_meet(one, other)


def _is_one_student(one: Essay, other: Essay) -> bool:
    """Asked of two essays with one id."""
    is_lms_id = one.lms is not None and one.lms == other.lms
    return _names_meet(one, other) or (is_lms_id and not are_two_students(one, other))


def _names_meet(one: Essay, other: Essay) -> bool:
    return Name.of(one.student or "").may_be(Name.of(other.student or ""))


def _with_names(essay: Essay, present: Essay) -> Essay:
    """A name that was once known stays known, and so stays hidden from a model."""
    student = essay.student or present.student
    aliases = dict.fromkeys(filter(None, (*essay.aliases, *present.aliases, present.student)))
    return replace(
        essay, student=student, aliases=tuple(each for each in aliases if each != student)
    )


def _says_lateness(essay: Essay) -> bool:
    return essay.late or essay.days_late is not None or bool(essay.late_unclear)


def _lateness(essay: Essay) -> str:
    days = f"{count(essay.days_late, 'day')} " if essay.days_late else ""
    return f"{days}late" if essay.late else "on time"
