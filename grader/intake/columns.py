"""Which columns of a sheet hold the essays, the ids and the names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean

from grader.errors import Choice
from grader.files.limits import Unreadable
from grader.files.prose import tidy
from grader.files.sheets import Grid, Sheet, SheetRow, find_table, heading_key
from grader.intake.scripts import heading_of

TEXT_NAMES = ("text", "essay", "essay text", "full text", "online text")
_LIKELY_TEXT = ("response", "answer", "submission", "body", "content")
ID_NAMES = ("id", "essay id", "student id", "student number", "student no", "identifier", "user id")
_OTHER_ID = ("candidate number", "submission id", "text id", "sis user id", "username")
_EMAIL = ("email", "email address", "student email", "your email", "your email address")
_NAME = ("name", "student name", "full name", "your name", "your full name", "student", "name2")
_GIVEN_NAME = ("first name", "given name", "forename")
_FAMILY_NAME = ("last name", "surname", "family name")
_ASKS_FOR_NAME = re.compile(r"\b(your|(student|pupil)['’]?s?|full) name\b", re.IGNORECASE)
_ASKS_FOR_GIVEN_NAME = re.compile(r"\b(first|given) name\b", re.IGNORECASE)
_ASKS_FOR_FAMILY_NAME = re.compile(r"\b(last |family |sur)name\b", re.IGNORECASE)
_ASKS_FOR_ID = re.compile(r"\b(student|candidate) (id|number)\b", re.IGNORECASE)
_SOMEONE_ELSE = re.compile(r"teacher|tutor|instructor|professor|parent|guardian|partner", re.I)
_SET_TEXT = re.compile(r"prompt|question|topic|assignment|task|instructions|source", re.IGNORECASE)
_ANOTHER_VERSION = re.compile(r"essay|draft|final|revis|resubmi|continu", re.IGNORECASE)
_PROSE_WORDS = 20  # a column whose cells average this many may hold the essays


class UnclearColumns(Unreadable):
    """The sheet was read, but an option must say which columns to use."""


class NoEssays(UnclearColumns):
    """A sheet of something else, such as marks or a class list."""


@dataclass(frozen=True)
class EssayColumns:
    texts: list[int]  # one, or one for each part of an exam
    id: list[int]  # none, one, or the two parts of a name
    names: list[list[int]]  # each inner list spells one whole name
    aliases: list[int]
    parts: Sequence[str] = ()


def find_columns(
    grids: list[Grid], id_column: str | None, text_column: str | None, parts: Sequence[str]
) -> list[tuple[Sheet, EssayColumns]]:
    """For each tab that holds essays."""
    wanted = [*TEXT_NAMES, *_LIKELY_TEXT, *ID_NAMES, *_OTHER_ID, *_EMAIL, *_NAME, "timestamp"]
    wanted += [name for name in (id_column, text_column, *parts) if name]
    tables = [find_table(grid, wanted) for grid in grids]
    papers = [] if text_column else [each for each in tables if _part_columns(each, parts)]
    tabs = papers or [each for each in tables if _text_candidates(each, text_column)] or tables[:1]
    found = []
    for table in tabs:
        texts = _every_part(table, parts) if papers else [_text_column(table, text_column, parts)]
        columns = with_writers(table, id_column, texts)
        found.append((table, replace(columns, parts=parts if papers else ())))
    return found


def with_writers(table: Sheet, id_column: str | None, texts: list[int]) -> EssayColumns:
    names = _name_columns(table, texts)
    ids = [
        place for place in _headed(table, ID_NAMES + _OTHER_ID, _ASKS_FOR_ID) if place not in texts
    ]
    if table.column("start time") is not None and table.column("completion time") is not None:
        # Microsoft Forms numbers the responses in its ID column.
        ids = [place for place in ids if place != table.column("id")]
    aliases = ids + _headed(table, _EMAIL)
    if id_column:
        return EssayColumns(texts, [_named(table, id_column, "id_column")], names, aliases)
    usable = [*([place] for place in aliases), *names]
    chosen = next((places for places in usable if _is_filled(table, places[0])), None)
    return EssayColumns(texts, chosen or _only_id(table, texts), names, aliases)


def _name_columns(table: Sheet, texts: list[int]) -> list[list[int]]:
    """Whole names come before a first or last name alone, which classmates may share."""
    given = _headed(table, _GIVEN_NAME, _ASKS_FOR_GIVEN_NAME)[:1]
    family = _headed(table, _FAMILY_NAME, _ASKS_FOR_FAMILY_NAME)[:1]
    parts = list(dict.fromkeys(given + family))  # "First and last name" is one column
    whole = [[p] for p in _headed(table, _NAME, _ASKS_FOR_NAME) if p not in (*texts, *parts)]
    if family and not given and (name := table.column("name")) is not None:
        parts.insert(0, name)  # "Name" beside "Surname"
    return [name for name in ([parts, *whole] if len(parts) > 1 else [*whole, parts]) if name]


def _headed(table: Sheet, names: tuple[str, ...], asks: re.Pattern[str] | None = None) -> list[int]:
    keys = [heading_key(heading).rstrip(".") for heading in table.header]
    places = [place for name in names for place, key in enumerate(keys) if key == heading_key(name)]
    for place, heading in enumerate(table.header):
        is_asked = asks and asks.search(heading) and not _SOMEONE_ELSE.search(heading)
        if is_asked and place not in places and _mean_words(table, place) < 6:
            places.append(place)
    return places


def _named(table: Sheet, name: str, option: str) -> int:
    place = table.column(name)
    if place is None:
        raise UnclearColumns(
            f'No column is called "{name}". '
            f"Give --{option.replace('_', '-')} one of: {_list(table)}.",
            choice=_choice(table, option),
        )
    return place


def _choice(table: Sheet, option: str, places: list[int] | None = None) -> Choice:
    headings = [table.header[place] for place in places] if places else table.header
    holds = "holds the essays" if option == "text_column" else "says whose each essay is"
    return Choice(f"Which column {holds}?", option, {tidy(each): each for each in headings if each})


def _text_candidates(table: Sheet, text_column: str | None) -> list[int]:
    if text_column:
        return _headed(table, (text_column,))
    prose, named = _prose(table), _headed(table, TEXT_NAMES)
    # A column called "essay" may hold only titles or numbers, beside one that holds the prose.
    found = [place for place in named if place in prose or table.column("text") == place]
    found += [at for at in _answers(table) if found and _ANOTHER_VERSION.search(table.header[at])]
    found = found or _answers(table) or prose or named or _headed(table, _LIKELY_TEXT)
    # Beside Q1, a Q2 is an answer too, however short.
    series = {_unnumbered(table.header[place]) for place in found} - {""}
    return [
        place
        for place, heading in enumerate(table.header)
        if place in found or (_unnumbered(heading) in series and _mean_words(table, place) > 1)
    ]


def _unnumbered(heading: str) -> str:
    return re.sub(r"\d+", "", heading_key(heading))


def _prose(table: Sheet) -> list[int]:
    return [at for at in range(len(table.header)) if _mean_words(table, at) >= _PROSE_WORDS]


def _answers(table: Sheet) -> list[int]:
    """The same words in every row are the question. In two rows, they may be a copied answer."""

    def is_question(place: int) -> bool:
        cells = _cells(table, place)
        is_throughout = len(cells) == len(table.rows) > 2
        return len(set(cells)) == 1 and bool(is_throughout or _SET_TEXT.search(table.header[place]))

    return [place for place in _prose(table) if not is_question(place)]


def _part_columns(table: Sheet, parts: Sequence[str]) -> dict[str, list[int]]:
    """A form heads a column with the whole question, as in "Q1: Explain…"."""
    found: dict[str, list[int]] = {}
    for place, heading in enumerate(table.header):
        if named := heading_of(tidy(heading), parts):
            found.setdefault(named[0], []).append(place)
    return found | {name: exact for name in parts if (exact := _headed(table, (name,)))}


def _every_part(table: Sheet, parts: Sequence[str]) -> list[int]:
    found = _part_columns(table, parts)
    for name in parts:
        if len(places := found.get(name, [])) != 1:
            raise UnclearColumns(
                f'{"Several columns" if places else "No column"} could hold the part "{name}": '
                f"{_list(table, places)}. Give one column the part's name."
            )
    return [found[name][0] for name in parts]


def _text_column(table: Sheet, text_column: str | None, parts: Sequence[str]) -> int:
    if text_column:
        return _named(table, text_column, "text_column")
    if any(len(heading.split()) > 150 for heading in table.header):
        raise Unreadable("Its first row is an essay. Add a header row above it, such as id,text.")
    if not table.rows:
        raise NoEssays("It has only one row. It needs a header, and an essay in each row below.")
    candidates = _text_candidates(table, None)
    if not candidates:
        raise NoEssays(
            f"No column seems to hold essays. Give --text-column one of: {_list(table)}.",
            choice=_choice(table, "text_column"),
        )
    if len(candidates) > 1 and parts:
        raise UnclearColumns(
            f"No column is named after a part of the exam ({', '.join(parts)}). Give the parts "
            f"the names of the columns: {_list(table, candidates)}."
        )
    if len(candidates) > 1:
        raise UnclearColumns(
            f"The essays could be in {_list(table, candidates)}. Choose one with --text-column, "
            "or grade them all as an exam, with a rubric that has `parts`.",
            choice=_choice(table, "text_column", candidates),
        )
    return candidates[0]


def _only_id(table: Sheet, texts: list[int]) -> list[int]:
    """With no column that is plainly an id: the one that could be, if there is one."""
    timing = re.compile(r"time|date|score|grade|mark|points|^id$", re.IGNORECASE)
    candidates = [
        place
        for place, heading in enumerate(table.header)
        if place not in texts and _is_filled(table, place) and not timing.search(heading)
    ]
    named = [p for p in candidates if re.search(r"(\b|_)id(\b|_)", table.header[p], re.IGNORECASE)]
    if len(named) == 1:
        return named
    if candidates:
        raise UnclearColumns(
            f"No column is plainly the id. Give --id-column one of: {_list(table, candidates)}.",
            choice=_choice(table, "id_column", candidates),
        )
    return _headed(table, ("id",))[:1]


def _cells(table: Sheet, place: int) -> list[str]:
    return [row.cells[place] for row in table.rows if cell_of(row, place)]


def cell_of(row: SheetRow, place: int) -> str:
    return "" if row.cells[place].lower() == "anonymous" else row.cells[place]


def _is_filled(table: Sheet, place: int) -> bool:
    return len(_cells(table, place)) >= len(table.rows) / 2


def _mean_words(table: Sheet, place: int) -> float:
    return mean([len(cell.split(None, 500)) for cell in _cells(table, place)[:200]] or [0])


def _list(table: Sheet, places: list[int] | None = None) -> str:
    headings = [table.header[place] for place in places] if places else table.header
    return ", ".join(f'"{tidy(heading)[:80]}"' for heading in headings[:20] if heading)


def explain(table: Sheet, columns: EssayColumns, sheet: str) -> list[str]:
    headings = [heading_key(table.header[place]) for place in (*columns.id, *columns.texts)]
    notes = []
    if not columns.id:
        notes.append(f"{sheet} has no id column, so each essay is named by a hash of its text.")
    elif headings != ["id", "text"]:
        ids, texts = _list(table, columns.id), _list(table, columns.texts)
        notes.append(f"{sheet}: ids are from {ids} and essays from {texts}.")
    if unread := [place for place in _answers(table) if place not in columns.texts]:
        notes.append(f"{sheet}: the prose in {_list(table, unread)} is not graded.")
    return notes
