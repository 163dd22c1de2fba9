"""Holding a reading against its document.

It must add up, leave over nothing that scores, and have the shape of a rubric. A new kind of
misreading can pass all that, so something must also bear it out: a total, or a regular shape.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import isclose

from grader.domain.rubric import Level
from grader.files.outline import Block, Paragraph, Table
from grader.rubric_import.drafts import OVERALL, DraftRow, RubricDraft, weights_of
from grader.rubric_import.labels import (
    RANGE,
    UNIT,
    StatedTotal,
    direction,
    heads_levels,
    is_aside,
    is_level,
    is_to_fill_in,
    is_total,
    names_level,
    read_level,
    role_of,
    spans_levels,
    split_name,
    split_points,
    split_weight,
    stated_totals,
    states_total,
)
from grader.rubric_import.layout import turned
from grader.rubric_import.lines import RubricLine, by_faults, read_line
from grader.text.display import clipped, count, number, one_line
from grader.text.numbers import NUMBER, parse_number, parse_points
from grader.text.words import words_of

LOST_COLUMNS = (
    "It seems to be a table that lost its columns when it was copied. Import the PDF, Word file or "
    "saved web page itself, or paste the table into a spreadsheet and import that."
)
_RUN = 3  # words in a row that must match, for text to count as used
_LONGEST_LABEL = 7  # words; a longer line may be a descriptor
_MOST_UNUSED = 1 / 3  # of the words
_ROUNDING = 1.01  # three weights of 33% are a whole
_LABEL = re.compile(
    r"points?|pts?|marks?|row|part|criterion|dimension|weight|max|worth|up|to|\w|[ivx]+"
)
_NO_NAME = re.compile(r"(?i)[\W\d_]*|n/?a|zero|one|two|three|four|five|six|weight\w*")
_POINTS = re.compile(rf"({NUMBER}) ?(?:points?|pts?|marks?)\b(?! (?:font|type|[A-Z]))")
_WEIGHS = re.compile(
    r"(?i)\b(doubled?|twice|triple|multipl(y|ied)|weigh(s|ted)|[x×] ?\d)\b(?![- ]spac| equally)"
)
# A level's points or name in mid-line, and then the start of its descriptor.
_RUN_ON_LEVEL = re.compile(rf"(?<=[\w.] )({RANGE}(?: ?{UNIT})?|[A-Z][a-z]+)(?::| [=–—-]) [A-Z]")


class Wording:
    """Some texts, to ask how much of another is in them."""

    def __init__(self, texts: list[str]) -> None:
        every = [_content_words(text) for text in texts]
        self._runs = {
            tuple(words[start : start + length])
            for words in every
            for length in range(1, _RUN + 1)
            for start in range(len(words))
        }

    def holds(self, text: str) -> bool:
        """All of it, but for a label such as "Part A" or "10 points"."""
        words = _content_words(text)
        if len(words) <= 2 * _RUN:
            found = sum((word,) in self._runs for word in words if len(words) < _RUN)
            found += sum(pair in self._runs for pair in pairwise(words))
            return found >= (len(words) - 1) / 2 and (found > 0 or not words)
        covered: set[int] = set()
        for start in range(len(words) - _RUN + 1):
            if tuple(words[start : start + _RUN]) in self._runs:
                covered.update(range(start, start + _RUN))
        return len(words) - len(covered) <= max(_RUN + 1, 0.2 * len(words))


def _content_words(text: str) -> list[str]:
    """Without numbers, or labels such as "Part A", which a reading need not keep."""
    words = (word for word in words_of(text) if not any(map(str.isdigit, word)))
    return [word for word in words if not _LABEL.fullmatch(word)]


def validated(draft: RubricDraft, blocks: list[Block], *, by_a_model: bool = False) -> RubricDraft:
    """Adds the doubts. Lines of text need most proof, as no cells show what belongs where."""
    used = Wording([draft.title, draft.topic, *draft.left_out, *(e.text() for e in draft.rows)])
    tables = [block for block in blocks if isinstance(block, Table)]
    lines = [read_line(block) for block in blocks if isinstance(block, Paragraph)]
    cells = Wording([cell for table in tables for row in table.rows for cell in row])
    from_lines = not (by_a_model or (tables and all(cells.holds(_sample(e)) for e in draft.rows)))
    if from_lines and has_lost_its_columns(blocks):
        draft.doubts.append(LOST_COLUMNS)
    _check_sum(draft, stated_totals(blocks))
    _check_lines(draft, [line for line in lines if not used.holds(line.text)])
    for table in tables:
        _check_table(draft, table, used)
    draft.doubts += _odd_rows(draft)
    if from_lines:
        draft.doubts += _lost_levels([row for row in draft.rows if row.has_scale], lines)
    elif draft.confirmed and not by_a_model and all(row.has_scale for row in draft.rows):
        return draft
    gaps = list(_uneven_levels(draft.rows))  # a total confirms only the weights
    if not draft.confirmed:
        gaps += _unconfirmed(draft, blocks, lines)
        gaps += _passed_over(draft, lines, used) if from_lines else _unread_columns(draft, tables)
    if gaps and from_lines:
        draft.gaps = [f"Unconfirmed: {gap}" for gap in gaps]
    elif gaps := gaps or list(_lone_scale(draft.rows)):
        cure = "Compare each row with your document before you grade."
        draft.cautions.append(" ".join(["The reading is unconfirmed.", *gaps, cure]))
    return draft


def has_lost_its_columns(blocks: list[Block]) -> bool:
    """Lines start in mid-sentence, hold several cells, or are nothing but a level's heading."""
    lines = [block for block in blocks if isinstance(block, Paragraph)]
    shreds = sum(
        not line.depth and line.text[0].islower() and above.text[-1] not in ".:?"
        for above, line in pairwise(lines)
    )
    bare = [
        not e.depth and (parse_points(e.text) or names_level(read_level(e.text)[0])) for e in lines
    ]
    headings = sum(bool(one and other) for one, other in pairwise(bare))
    rows = sum(line.text.count(" | ") > 1 for line in lines)
    return shreds > max(5, len(lines) / 5) or headings > 1 or rows > 1


def _sample(row: DraftRow) -> str:
    """A name may stand above its table, so a descriptor says more about where a row was."""
    return max((level.descriptor for level in row.levels), key=len, default="") or row.name


def _check_sum(draft: RubricDraft, totals: list[StatedTotal]) -> None:
    rows = draft.rows
    whole = weights_of(draft)[1]
    own = {value for row in rows for value in (row.top, row.points)} if len(rows) > 1 else set()
    if sum(total.firm for total in totals) == 1:  # a lone "Total: 20" is no row's, if one is 20
        own &= {row.top for row in rows if row.has_scale}
    totals = [total for total in totals if total.value not in own or total.value == whole]
    values = [total.value for total in totals]
    full_mark = [total.value for total in totals if total.in_grid][-1:]
    percents = [row.weight.value for row in rows if row.weight and row.weight.kind == "percent"]
    if any(row.weight and row.weight.is_share for row in rows) or not any(r.points for r in rows):
        draft.confirmed = len(percents) > 1 and abs(sum(percents) - 100) < _ROUNDING
        if len(rows) > 1 and percents and not draft.confirmed:
            draft.doubts.append(f"The weights that were read add up to {number(sum(percents))}%.")
        if len(set(values)) == 1 and values[0] > 1:
            full_mark = values[:1]
    elif any(isclose(whole, value) for value in [*values, sum(values)]):
        draft.confirmed = True
        full_mark = full_mark if whole in values else []
    elif totals:
        stated = max(totals, key=lambda total: (total.firm, total.value))
        said = f"The criteria that were read add up to {number(whole)}, and it says "
        said += number(stated.value)
        if _may_be_scaled(draft, whole, stated):
            draft.note(f"{said}, so totals are scaled to that.")
            full_mark = [stated.value]
        else:
            draft.doubts.append(f"{said}.")
    draft.out_of = full_mark[0] if full_mark else draft.out_of


def _may_be_scaled(draft: RubricDraft, whole: float, stated: StatedTotal) -> bool:
    """Four rows of 4 may well be marked out of 100. Out of 20, a fifth row is missing."""
    tops = {row.top for row in draft.rows}
    own_points = any(row.weight and row.weight.kind == "points" for row in draft.rows)
    if len(tops) > 1 or own_points or not all(row.has_scale for row in draft.rows):
        return whole == 100 and not stated.firm
    if len(draft.rows) == 1:
        return not stated.firm or stated.value == 100
    return not stated.firm or abs(stated.value - whole) / (tops.pop() or 1) not in (1, 2)


def _check_lines(draft: RubricDraft, unused: list[RubricLine]) -> None:
    scored = [line for line in unused if _scores_something(line, draft.rows)]
    said = [e for e in unused if _is_long(e.text) or not (e.name or is_to_fill_in(e.text))]
    if scored and not draft.confirmed:
        draft.doubts.append(f"Text that seems to score something was not used: {_some(scored)}.")
    elif left := scored + [e for e in said if e not in scored and not states_total(e.text)]:
        draft.note(f"Not used: {_some(left)}.")


def _scores_something(line: RubricLine, rows: list[DraftRow]) -> bool:
    named = [row for row in rows if row.name.casefold() in line.text.casefold()]
    has_levels = all(row.has_scale for row in rows)
    if line.form == "label" and line.descriptor:  # unless it explains a level that all rows have
        return not any(e.name == line.label != "" and not e.descriptor for e in rows[-1].levels)
    if line.weight and line.name and (line.has_unit or not has_levels):
        # Beside a grid, a percentage that names no criterion is the essay's share of the course.
        return not (has_levels and line.weight.is_share and not named)
    return any(not row.weight for row in named) and bool(_WEIGHS.search(line.text))


def _some(lines: list[RubricLine]) -> str:
    quoted = ", ".join(f'"{clipped(each.text)}"' for each in lines[:3])
    return quoted + (f" and {count(len(lines) - 3, 'more line')}" if lines[3:] else "")


def _is_long(text: str) -> bool:
    return len(text.split()) > _LONGEST_LABEL


def _check_table(draft: RubricDraft, table: Table, used: Wording) -> None:
    cells = list(_content_cells(table))
    unused = [cell for cell in cells if not used.holds(split_weight(cell)[0])]
    written = [cell for row in table.rows for cell in row if _content_words(cell)]
    if not unused and 3 * sum(map(used.holds, written)) >= len(written):
        return
    start = clipped(one_line(" ".join(table.rows[0])), 40)
    names = {row.name for row in draft.rows}
    gave_criteria = any(split_name(split_weight(cell)[0])[0] in names for cell in written)
    pointed = sum(bool(split_points(e)[1] or split_weight(e)[1]) for r in table.rows for e in r)
    may_score = pointed > 1 or len(table.rows[0]) > 3 or names == {OVERALL}
    is_whole = draft.confirmed and all(row.has_scale for row in draft.rows)
    if unused and (gave_criteria or 4 * len(unused) <= len(cells)):
        cell = clipped(one_line(unused[0]))
        draft.doubts.append(f'In the table that starts "{start}", "{cell}" was not used.')
    elif may_score and unused[1:] and not is_whole:
        draft.doubts.append(f'The table that starts "{start}" could not be read with the rest.')
    else:
        draft.note(f'The table that starts "{start}" was left out.')


def _content_cells(table: Table) -> Iterator[str]:
    """The cells that a reading must use: not headings, nor what a marker fills in."""
    rows = [row for row in table.rows if not is_total(row) and not is_aside(" ".join(row).strip())]
    for column in turned([["", *rows[0][1:]], *rows[1:]] if rows[2:] and rows[0][3:] else rows):
        if any(role_of(cell) == "unused" for cell in column[:2] if len(cell) < 40):
            continue
        for place, cell in enumerate(column):
            worded = len(_content_words(cell)) > (_LONGEST_LABEL + 1 if place == 0 else 1)
            weighted = split_weight(cell)[1] and _content_words(cell)
            if (worded or weighted) and not (role_of(cell) or is_level(cell)):
                yield cell


def _odd_rows(draft: RubricDraft) -> Iterator[str]:
    rows = draft.rows
    rescaled = any(e.weight and e.weight.kind == "points" and e.points != e.top for e in rows)
    if rescaled and not draft.confirmed and (bare := [e.name for e in rows if not e.weight]):
        yield f'"{bare[0]}" has no points beside its name, though others do.'
    if len(rows) > 1 and len({row.name for row in rows}) == 1:
        yield "All the criteria that were read have the same name."
    for row in rows:
        if _is_a_heading(row) or (_heads_levels(row) and not all(map(_heads_levels, rows))):
            yield f'"{row.name}" was read as a criterion, but it may be a level or a heading.'
        elif _speaks_of_other_points(row):
            yield f'"{row.name}" speaks of other points than those that were read for it.'
        elif row.has_scale and not _is_one_scale(row.levels):
            yield f'The levels of "{row.name}" are out of order, or from more than one scale.'
    ordered = [sorted(row.levels, key=lambda level: level.score) for row in rows if row.has_scale]
    if by_faults([[levels[end].descriptor for levels in ordered] for end in (0, -1)]) < 0:
        yield "The levels with the most points describe the worst work."


def _is_a_heading(row: DraftRow) -> bool:
    no_name = _NO_NAME.fullmatch(row.name)
    worthless = row.points == 0 and not (row.has_scale or row.description)
    return bool(no_name and not row.name.isdigit()) or worthless or names_level(row.name)


def _heads_levels(row: DraftRow) -> bool:
    worded = [each.descriptor for each in row.levels if not parse_points(each.descriptor)]
    ranked = 2 * sum(map(names_level, worded)) > len(worded)
    return row.has_scale and (ranked or all(e.descriptor == e.name != "" for e in row.levels))


def _speaks_of_other_points(row: DraftRow) -> bool:
    """Text that was taken for description may hold a weight, or levels, that were not read."""
    worded = " ".join([row.description, *(level.descriptor for level in row.levels)])
    sentences = [each for each in re.split(r"(?<=[.!?]) ", worded) if not is_aside(each)]
    values = [parse_number(each) or 0 for each in _POINTS.findall(" ".join(sentences))]
    if not row.has_scale:
        return 0 in values and row.points in values
    has_stray_share = not row.weight and "%" in row.name + row.description
    if has_stray_share or re.search(r"(?i)\bweight\W*\d", worded):
        return True
    in_points = not row.weight or row.weight.kind == "points"
    return in_points and any(value != row.points and value > (row.top or 0) for value in values)


def _is_one_scale(levels: list[Level]) -> bool:
    """100, 89, 79 and 1 come from two scales; though a long drop to 0 is usual."""
    names = [name for name, _ in groupby(each.name for each in levels if each.name)]
    scores = [score for score, _ in groupby(each.score for each in levels)]
    if not direction(scores) or len(names) > len(set(names)):
        return False
    lowest, *steps = (above - below for below, above in pairwise(sorted(scores)))
    return not (steps[1:] and min(scores) > 0 and lowest > 4 * max(steps))


def _lost_levels(rows: list[DraftRow], lines: list[RubricLine]) -> Iterator[str]:
    """A level that was not known as one joins the text above it."""
    levels = [level for row in rows for level in row.levels]
    read = Counter(level.name for level in levels)
    written = Counter(e.label or (e.name if f"{e.name}:" in e.text else "") for e in lines)
    for name, times in written.items():
        if name and rows and times >= max(2, len(rows), read[name] + 1) and not role_of(name):
            yield f'"{name}" is written like a level, but was not read as one. Give it its points.'
    known = {each.score for each in levels} | {row.points for row in rows}
    for found in (each for line in lines if rows for each in _RUN_ON_LEVEL.finditer(line.text)):
        points, rest = parse_points(found[1]), found.string[found.start() :]
        if points.score not in known if points else names_level(found[1]) and not read[found[1]]:
            yield f'"{clipped(rest)}" may be a level, but was not read as one.'
    for row in filter(_has_room, rows):
        yield f'The points of "{row.name}" leave room for a level that was not read.'


def _has_room(row: DraftRow) -> bool:
    """A level may be lost between two ranges, or at the top, where it was taken for a weight."""
    levels = sorted(row.levels, key=lambda level: level.score)
    worth = row.weight.value if row.weight and row.weight.kind == "points" else 0
    return (bool(row.description) and worth > levels[-1].score) or any(
        above.low - below.score > max(2, above.score - above.low)
        for below, above in pairwise(levels)
        if below.low is not None and above.low is not None
    )


def _uneven_levels(rows: list[DraftRow]) -> Iterator[str]:
    scaled = [row for row in rows if row.has_scale]
    if scaled and (bare := next((row for row in rows if not row.has_scale), None)):
        yield f'No levels were found for "{clipped(bare.name)}", though other criteria have them.'
    if odd := next((row for row in scaled if len(row.levels) != len(scaled[0].levels)), None):
        yield (
            f'"{clipped(scaled[0].name)}" has {len(scaled[0].levels)} levels and '
            f'"{clipped(odd.name)}" has {len(odd.levels)}, so one may be lost.'
        )
    # A level that earns nothing often says no more than "No marks".
    if blank := [row for row in scaled if any(e.score and not e.descriptor for e in row.levels)]:
        yield f'No descriptor was found for some levels of "{clipped(blank[0].name)}".'


def _unconfirmed(draft: RubricDraft, blocks: list[Block], lines: list[RubricLine]) -> Iterator[str]:
    """With no total, it takes a scale for each criterion, or a list with nothing else in it."""
    first, *others = rows = draft.rows
    whole = sum(row.points or 0 for row in rows)
    length = sum(len(each.rows) if isinstance(each, Table) else 1 for each in blocks)
    alike = len({line.has_unit for line in lines if line.weight}) < 2
    heads_the_rest = len(others) > 2 and 2 * (first.points or 0) == whole
    is_bare_list = length <= len(rows) + 1 and alike and not heads_the_rest
    is_a_list = all(row.points for row in rows) and (isclose(whole, 100) or is_bare_list)
    borrowed = others and length == len(lines) and _have_one_scale(rows)
    if not others and first.name != OVERALL:
        yield f'"{clipped(first.name)}" is the only criterion found, and no total confirms that.'
    elif not whole:
        yield "It has no points or levels to confirm which are its criteria."
    elif (borrowed or not any(row.has_scale for row in rows)) and not is_a_list:
        yield (
            f"The criteria add up to {number(whole)}, and it states no such total. "
            f'If that is right, add the line "Total: {number(whole)} points".'
        )


def _passed_over(draft: RubricDraft, lines: list[RubricLine], used: Wording) -> Iterator[str]:
    texts, rubric = [line.text for line in lines], Wording([row.text() for row in draft.rows])
    unused = [text for text in texts if not used.holds(text)]
    places = [at for at, text in enumerate(texts) if _is_long(text) and rubric.holds(text)]
    within = texts[places[0] : places[-1]] if places else []
    share = len(" ".join(unused).split()) / max(len(" ".join(texts).split()), 1)
    if skipped := [text for text in within if _is_long(text) and text in unused]:
        yield f'"{clipped(skipped[0])}" stands inside the rubric, and was not used.'
    elif share > _MOST_UNUSED:
        yield f'{share:.0%} of its words were not used, such as "{clipped(max(unused, key=len))}".'


def _unread_columns(draft: RubricDraft, tables: list[Table]) -> Iterator[str]:
    """Where criteria head the columns, one with terse descriptors can pass for the level names."""
    names = Wording([f"{row.name} {row.description}" for row in draft.rows])
    for columns in (turned(table.rows) for table in tables):
        heads = [head for head, *cells in columns if any(map(str.isalpha, "".join(cells)))]
        unused = [head for head in heads if not names.holds(head)]
        for head in unused if len(heads) - len(unused) >= len(draft.rows) > 1 else ():
            if not (role_of(head) or heads_levels(head) or spans_levels(head)):
                yield f'The column "{clipped(one_line(head))}" was not read as a criterion.'


def _lone_scale(rows: list[DraftRow]) -> Iterator[str]:
    """With no other scale to compare it with, a lost top or bottom level leaves no trace."""
    if _have_one_scale(rows):
        levels = sorted(rows[0].levels, key=lambda level: level.score)
        ends = " to ".join(clipped(e.name) or number(e.score) for e in (levels[-1], levels[0]))
        yield (
            f"One scale of {len(levels)} levels was read, from {ends}, "
            "and nothing shows that none is missing."
        )


def _have_one_scale(rows: list[DraftRow]) -> bool:
    return all(row.has_scale and row.levels == rows[0].levels for row in rows)
