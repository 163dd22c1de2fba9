"""Moodle: its ZIP of submissions, its offline grading worksheet, and its ZIP of feedback files."""

import re
from collections import Counter
from dataclasses import replace

from grader.domain.essay import Essay, Writer
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.sheets import never_a_formula
from grader.lms.comments import as_html, comment, without_our_part
from grader.lms.gradebook import ColumnGradebook, GradeColumn, Unchanged
from grader.lms.receipt import who
from grader.lms.system import Cells, FileKind, Handed, Label, Lms, Student, Template, find
from grader.text.lateness import lateness_in_status
from grader.text.names import Name, file_name

_FILE_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)"
)
# Moodle writes its headers in the teacher's language, and wants the same ones back.
_IDENTIFIER = ("Identifier", "Identifiant", "Identificador", "ID")
_NAME = ("Full name", "Vollständiger Name", "Nom complet", "Nombre completo")
_STATUS = ("Status", "Statut", "Estado")
_DRAFT = ("Draft", "Entwurf", "Brouillon", "Borrador")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo")
_GRADE = ("Grade", "Bewertung", "Note", "Calificación")
_MAXIMUM = ("Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima")
_SCALE = ("Scale", "Skala", "Barème", "Escala")
_CAN_CHANGE = (
    "Grade can be changed",
    "Bewertung kann geändert werden",
    "La note peut être modifiée",
    "La calificación puede ser cambiada",
)
_COMMENTS = (
    "Feedback comments",
    "Feedback als Kommentar",
    "Feedback par commentaires",
    "Comentarios de retroalimentación",
)
_ONLINE_TEXT = ("Online text", "Texteingabe online", "Texte en ligne", "Texto en línea")
_OTHER_KEYS = (
    ("Email address", "E-Mail-Adresse", "Adresse de courriel", "Dirección de correo"),
    ("ID number", "ID-Nummer", "Numéro d'identification", "Número de ID"),
    ("Username", "Anmeldename", "Nom d'utilisateur", "Nombre de usuario"),
)
_PARAGRAPHS = re.compile(r"\s*<p>.*</p>", re.DOTALL)
_NO = ("no", "nein", "non")


class Moodle(Lms):
    name = "moodle"
    expected = (
        "Give the CSV from the assignment's Download grading worksheet as --template, "
        "with Moodle set to English, German, French or Spanish. Moodle has a worksheet only if "
        "the assignment's feedback types include it, and its grading method is Simple direct "
        "grading, not a rubric or marking guide."
    )
    ids_are_unique = False
    feedback_roster = "addresses"

    def label(self, part: str, rest: tuple[str, ...], *, given: bool) -> Label | None:
        found = _FILE_NAME.fullmatch(part)
        if not found:
            return None
        name = None if found["name"] == "Participant" else found["name"]
        writer = Writer(found["id"] or found["name"], name, lms=self.name)
        kind: FileKind = "typed" if found["plugin"] == "onlinetext" else "upload"
        # A team's number may equal a participant's, so the name counts too.
        return Label(writer, found["file"], kind, owner=name or "")

    def confirm(self, handed: Handed) -> Handed:
        """A team assignment may come as a folder for each member: "Team Red-Ida Fenn"."""
        names = [owner for _, owner in {(label.writer.id, label.owner) for _, label in handed}]
        starts = Counter(name[: at.start()] for name in names for at in re.finditer("-", name))
        if not all("-" in name for name in names) or max(starts.values(), default=0) < 2:
            return handed

        def member(label: Label) -> Label:
            own = [each for each in starts if label.owner.startswith(f"{each}-")]
            team = max(own, key=lambda each: (starts[each] > 1) * len(each))
            name = label.owner[len(team) + 1 :]
            writer = replace(label.writer, name=None if name == "Participant" else name, team=team)
            return replace(label, writer=writer)

        return [(file, member(label)) for file, label in handed]

    def is_header(self, row: Cells) -> bool:
        return find(row, *_IDENTIFIER) is not None and find(row, *_GRADE) is not None

    def students(self, template: Template) -> list[Student]:
        return [
            Student(
                key=found[0],
                name=template.cell(row, *_NAME),
                other_keys=tuple(template.cell(row, *names) for names in _OTHER_KEYS),
                zip_id=found[1],
                group=template.cell(row, *_GROUP),
                late=lateness_in_status(template.cell(row, *_STATUS)),
                cells=row,
            )
            for row in template.rows
            if (found := re.fullmatch(r"\D*(\d+)", template.cell(row, *_IDENTIFIER)))
        ]

    def same_person(self, essay: Essay, row: Student) -> bool:
        """Moodle numbers a team's folder by its group, and that number may be somebody's too."""
        name = Name.of(essay.student or "")
        # Under blind marking, the name is the word for participant that starts the identifier.
        if not name.words or name.same_as(Name.of(row.key.rstrip("0123456789"))):
            return True
        return name.fits(Name.of(row.name)) and not name.same_as(Name.of(row.group))

    def feedback_entry(self, essay: Essay, row: Student | None, suffix: str) -> str | None:
        if row is None:
            return None
        name = file_name(row.name or "Participant")
        return f"{name}_{row.zip_id}_assignsubmission_file_/Feedback"


class MoodleGradebook(ColumnGradebook):
    lms = Moodle()

    def assignment(self, wanted: str | None) -> GradeColumn:
        template = self.template
        if template.place(*_SCALE) is not None:
            raise GraderError(
                f"{template.path} is for an assignment graded on a scale of words. "
                "Set its grade type to Point in Moodle, and download the worksheet again."
            )
        place = template.place(*_GRADE) or 0
        maximum = next(filter(None, (template.cell(row, *_MAXIMUM) for row in template.rows)), "")
        return GradeColumn(place, template.header[place].strip(), points=maximum)

    def lay_out(self) -> None:
        self.head, self._comments = [self.template.header], self.template.place(*_COMMENTS)
        if self.template.place("Identifier") is None:
            self.receipt.warnings.append(
                "Moodle reads this worksheet's dates only in English, and may skip its rows. When "
                "you upload it, tick the box that allows updating more recently modified records."
            )
        if self._comments is None:
            self.receipt.notes.append(
                "To send comments too, turn on the assignment's Feedback comments in Moodle "
                "and download the worksheet again."
            )

    def fill(self, student: Student, result: Result) -> Cells:
        if self.template.cell(student.cells, *_CAN_CHANGE).casefold() in _NO:
            raise Unchanged("Moodle says that this grade cannot be changed. Unlock it there.")
        if self.template.cell(student.cells, *_STATUS).startswith(_DRAFT) and not result.reviewed:
            raise Unchanged("It is a draft, never submitted. To send a grade, mark it yourself.")
        cells = self.with_grade(student, result)
        if self._comments is not None:
            cells[self._comments] = comment(result, self._as_html(cells[self._comments], result))
        if (essay := self.template.place(*_ONLINE_TEXT)) is not None:
            cells[essay] = never_a_formula(cells[essay])
        return tuple(cells)

    def _as_html(self, existing: str, result: Result) -> str:
        """Moodle stores a comment as HTML, but downloads it with three spaces for each break."""
        if _PARAGRAPHS.fullmatch(existing):  # an upload of ours, given again as the template
            return existing
        teachers = without_our_part(existing).strip()
        if teachers:
            self.receipt.warnings.append(
                f"{who(result.essay)}: your comment in Moodle goes back as plain text, without "
                "any links or pictures. To keep those, delete the template's comments column."
            )
        return as_html(re.split(r"\s{3,}", teachers))


GRADEBOOK = MoodleGradebook
