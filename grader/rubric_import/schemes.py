"""Mark schemes: what an answer must say, and the marks for saying it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from grader.analysis.kinds import kinds_of
from grader.analysis.vocabulary import is_subject, telling_words
from grader.domain.rubric import Dimension, KeyPoint, Rubric
from grader.files.outline import Block, Paragraph
from grader.rubric_import.drafts import BULLET, DraftRow, RubricDraft, Weight
from grader.rubric_import.labels import (
    direction,
    in_digits,
    is_level,
    is_to_fill_in,
    is_total,
    names_level,
)
from grader.rubric_import.layout import Rows, turned
from grader.rubric_import.lines import read_line
from grader.text.display import clipped, one_line
from grader.text.numbers import NUMBER, Points, exact, parse_number, parse_points

_MOST_MARKS = 4  # for one fact; more is for a criterion
_NEW_SET = "***"  # stands for the edge of a cell whose points share its marks
_COUNT = r"(\d\d?|one|two|three|four|five|six|seven|eight|nine|ten)"
_MARKS = r"(?:marks?|points?|pts?)\b"
_TITLE = re.compile(r"(?i)\b(mark(ing)? ?(scheme|guide\w*)|answer key|scoring (guide|notes))\b")
_ANSWER = re.compile(
    r"(?i)^(?:(?:model|sample|expected|correct|acceptable|possible|suggested) )?"
    r"(?:answers?|(?:mark\w*|key) points?|indicative content|mark scheme)\s*(?:[:/]\s*|$)"
)
# A question has a label, a question mark, or a command, which may follow sentences of context.
_QUESTION = re.compile(
    r"(?i:(?:question|prompt|task|q)\s*(?P<number>\d[\w.()]*)?\s*(?:[:.)–-]|(?<=[\d).]) |$)\s*)"
    r"|(?=.*\?\W*$|(?:.*\. )?(?:Explain|Describe|State|Give|Name|Outline|Suggest|Identify|Compare"
    r"|Define|List|Discuss|Analy[sz]e|Evaluate|Assess|Account for|Justify|Summari[sz]e)"
    r" (?!that |of |credit |\w+ marks? ))"
)
_ANY = re.compile(
    rf"(?i)\bany {_COUNT}\b(?=(?: \w+){{0,2}}(?: (?:of|from)\b|\W*$|:))"
    rf"|^{_COUNT} (?:from\b|of(?=:| the following))"
)
_MAX = re.compile(
    rf"(?i)(?:\bmax(?:imum)?\b\.?(?: of| marks?)?:? ?|\bup to (?=\w+ {_MARKS})){_COUNT}"
    rf"(?= {_MARKS}(?! if| for| without)|\W*$|[.:)\]])|\b{_COUNT} (?:{_MARKS} )?max\b"
)
_EACH = re.compile(rf"(?i)\b{_COUNT} {_MARKS} (?:each|per|for (?:each|any|every))\b")
_OWN_MARKS = re.compile(
    rf"(?i)[(\[]\s*(?:[BMAC](?=\d))?({NUMBER}) ?(?:{_MARKS})?\s*[)\]]"
    rf"|^(?:award |give )?{_COUNT} {_MARKS}(?: for\b|\s*[:=–—-])|[\s:=–—-]+({NUMBER}) {_MARKS}\W*$"
)
_ASIDE_WORDS = (
    r"(?:also )?(?:accept|allow|ignore|reject|credit(?= any| other| ref))\b|(?:do not|don['’]t) "
    r"(?:accept|allow|credit|award|penali)|no (?:marks?|credit)\b|n\.?b\b|(?:notes?|not|[AIR]):"
)
_ASIDE = re.compile(
    rf"(?i)\W*(?:{_ASIDE_WORDS}|(?-i:[RI] )|avp\b|(?:any )?other (?:valid|correct|reasonable|relev)"
    r"|(?:additional |examiner.?s? |marking )?(?:guidance|notes)\W*$"
    r"|(?:the )?(?:candidate|answer)s? (?:must|should|may)|max.* (?:if|unless|without) )"
)
# In brackets, or from a break to the point's marks. "Stomata allow gases in" has no break.
_ASIDE_WITHIN = re.compile(
    rf"(?i)[(\[](?:{_ASIDE_WORDS})[^)\]]*[)\]]|(?:(?<=[.,;:)\]])\s*|\s[–—/-]\s*)(?={_ASIDE_WORDS})"
    r"(?:[^(\[]|[(\[](?!\d))*|[/(]? ?\b(?:owtte|ora|(?-i:AW|ECF)|or equivalent|eq)\b\)?"
)
_ITEM = re.compile(rf"(?:{BULLET}|(?:MP|[BM])\d+[.:)]?\s+|\(?(?:\d\d?|[a-z]|[ivx]+)[.)]\s+)+")
_STATES = re.compile(
    r"(?i)(?:(?:the )?(?:student|answer|response) )?(?:\w+ly )?(?:(?:stat|explain|say|not|show"
    r"|recogni[sz]|identif|mention)(?:e?s|ies|y?ing|e|y)?|(?:the )?idea) that "
)
_MENTIONS = re.compile(
    r"(?i)^(?:\w+ly )?(?:mention(?:s|ing| of)|identif(?:ies|ying)|nam(?:es|ing)|stat(?:es|ing)"
    r"|ref(?:erence|ers|\.) to|idea of) "
)
_DOES = r"(?:\w+ly )?(?:explains|describes|discusses|analy[sz]es|uses|includes|addresses|covers)"
_A_CRITERION = re.compile(
    rf"(?i)(?:^|: )(?:{_DOES}|has|provides|demonstrates|shows|reflects)\b|\b(?:essay|paragraph)s?\b"
    r"|^(?:knowledge|understanding|analysis|evaluation|application|quality|use|discussion)\b"
)
_COUNTS = re.compile(rf"(?i)(?:\w+ ){{0,2}}{_COUNT}\b")
_LISTS = re.compile(
    rf"(?i)(?:{_DOES}|identifies|names|mentions|states) (?:(?:all|any|at least|both) )?"
    rf"(?:{_COUNT}[\w ]*[:(] ?)?(?P<items>.+?)(?: \w+ly)?\W*"
)


@dataclass
class _PointSet:
    """Points that are marked together: all of them, or the best few."""

    points: list[KeyPoint] = field(default_factory=list)  # worth 0 until their marks are known
    loose: list[KeyPoint] = field(default_factory=list)  # lines with no bullet and no marks
    choose: float = 0
    most: float = 0
    each: float = 0


@dataclass
class _SchemeQuestion:
    number: str = ""
    text: str = ""
    marks: float = 0
    sets: list[_PointSet] = field(default_factory=lambda: [_PointSet()])

    @property
    def points(self) -> list[KeyPoint]:
        return [point for each in self.sets for point in each.points or each.loose]


def read_scheme(blocks: list[Block], draft: RubricDraft) -> RubricDraft | None:
    """None for a document that lists criteria or levels, and not what is to be said."""
    if any(map(_has_levels, blocks)):
        return None
    lines = [line for block in blocks for line in _lines(block)]
    questions, total = _questions(lines, draft)
    if len(questions) == 1:
        questions[0].marks = questions[0].marks or total
    if not _is_a_scheme(questions, lines):
        return None
    for place, question in enumerate(questions, 1):
        name = f"Question {question.number or place}" if questions[1:] else "Key points"
        for row in _rows(question, name, draft):
            # The topic runs all the questions together, so a row says which one it marks.
            row.description = question.text if questions[1:] and row.has_scheme else ""
            draft.rows.append(row)
    whole = sum(row.points or 0 for row in draft.rows)
    if 2 * sum(row.points or 0 for row in draft.rows if row.has_scheme) <= whole:
        return None
    if total and total != whole:
        draft.doubts.append(f"Its marks add up to {exact(whole)}, and it says {exact(total)}.")
    draft.topic = " ".join(each.text for each in questions).strip()
    draft.note("It was read as a mark scheme. Make each key point a sentence that stands alone.")
    if questions[1:]:
        draft.note("Each question is a row, for one script. To mark them apart, write an exam.")
    return draft


def _has_levels(block: Block) -> bool:
    if isinstance(block, Paragraph):
        line = read_line(block)
        return line.form == "label" or line.points == Points(0)
    across = sum(map(is_level, block.rows[0])) > 1 or not re.search(r"\d", str(block.rows))
    across = across or any(re.fullmatch(r"\d( \d)+", cell) for cell in block.rows[-1])  # to circle
    return across or any(sum(map(names_level, column)) > 1 for column in turned(block.rows))


def _is_a_scheme(questions: list[_SchemeQuestion], lines: list[str]) -> bool:
    """It gives a choice of points; or sentences and their marks, under a question or that title."""
    sets = [each for question in questions for each in question.sets]
    points = [point for question in questions for point in question.points]
    if any(each.choose for each in sets):
        return True
    is_capped = any(each.most or each.each for each in sets)
    is_marked = is_capped or any(e.marks for e in questions) or any(e.marks for e in points)
    is_described = any(each.points and each.loose[1:] for each in sets)
    are_large = 2 * sum(point.marks > 2 for point in points) > len(points)
    if not is_marked or is_described or are_large or any(map(_is_a_scale, questions)):
        return False
    is_titled = all(each.text for each in questions) or any(map(_TITLE.search, lines[:3]))
    is_headed = is_titled or (is_capped and _NEW_SET not in lines)
    are_sentences = 2 * sum(len(point.text.split()) > 2 for point in points) > len(points)
    return any(map(_ANSWER.match, lines)) or (is_headed and are_sentences)


def _is_a_scale(question: _SchemeQuestion) -> bool:
    """ "2 marks: both reasons; 1 mark: one reason" are levels, of which an answer earns one."""
    marks = [point.marks for point in question.points]
    in_order = direction(marks) != 0 and sum(marks) != question.marks
    return in_order and (len(marks) > 2 or max(marks) == question.marks)


def _lines(block: Block) -> Iterator[str]:
    """A table's answers with their marks, and not its columns of guidance."""
    if isinstance(block, Paragraph):
        yield "• " * (block.depth > 0 and not _ITEM.match(block.text)) + block.text
        return
    headed = [at for at, row in enumerate(block.rows) if any(map(_ANSWER.match, row))]
    rows = block.rows[headed[0] if headed else 0 :]
    asked, answer, marks = _columns(rows)
    yield from ["Answer:"] * bool(headed)
    for row in rows[not re.search(r"\d", rows[0][marks]) :]:
        given = re.findall(NUMBER, row[marks]) if len(row[marks]) < 30 else []
        texts = [re.sub(r"^\d\d? (?=\D)", "", line) for line in row[answer].splitlines()]
        said = [text for text in _with_alternatives_joined(texts) if not _ASIDE.match(text)]
        is_a_choice = _ANY.search(row[answer])
        if asked is not None and row[asked] and not is_total(row):
            is_worded = row[asked][0].isalpha() and len(row[asked].split()) > 2
            yield f"Question{':' * is_worded} {one_line(row[asked])}"
        if is_total(row):
            yield f"Total: {' '.join(given)}"
        elif len(given) == len(said) and not is_a_choice:
            yield from (f"• {text} ({each})" for text, each in zip(said, given, strict=True))
        elif given:
            most = exact(sum(map(_count, given)))
            yield from (_NEW_SET, *(f"• {text}" for text in said), f"Max {most}", _NEW_SET)
        else:
            yield from (f"• {text}" for text in said)


def _columns(rows: Rows) -> tuple[int | None, int, int]:
    """The columns of the question, the answer and the marks."""
    columns = turned(rows)

    def headed(heading: str | re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(rows[0]) if re.match(heading, cell)]

    asked = headed(r"(?i)(q(u\w*)?|part)\b")
    numbers = [at for at, cells in enumerate(columns) if parse_points(cells[:2][-1])]
    marks = (headed(r"(?i)marks?\b(?! [a-z])") or numbers or [-1])[-1]
    others = set(range(len(columns))) - {*asked, *headed(r"(?i).*(guid|note|accept|allow|extra)")}
    wordiest = max(others or [0], key=lambda at: len("".join(columns[at])))
    return next(iter(asked), None), next(iter(headed(_ANSWER)), wordiest), marks


def _with_alternatives_joined(lines: list[str]) -> list[str]:
    alternative = rf"(?m)(?: ?\(1\))?\n(?:{BULLET})?(?:OR\b|or$)\s*(?:{BULLET})?"
    return re.sub(alternative, " or ", "\n".join(lines)).splitlines()


def _count(written: str) -> float:
    return parse_number(in_digits(written)) or 0


def _number_in(pattern: str | re.Pattern[str], text: str) -> float:
    found = re.search(pattern, text)
    return _count(next(filter(None, found.groups()))) if found else 0


def _questions(lines: list[str], draft: RubricDraft) -> tuple[list[_SchemeQuestion], float]:
    """The questions, and the total that is stated for them all."""
    questions, total, in_asides = [_SchemeQuestion()], 0.0, False
    for above, line in pairwise(["", *_with_alternatives_joined(lines)]):
        item = _ITEM.match(line)
        text = line[item.end() if item else 0 :]
        marks, words = _number_in(_OWN_MARKS, text), one_line(_OWN_MARKS.sub(" ", text))
        if _TITLE.search(text[:60]) and not (item or questions[-1].points[1:]):
            draft.title, total = draft.title or words.rstrip(":"), marks or total
            words, text = words.partition(": ")[2], ""
        is_for_the_marker = _ASIDE.match(text) or (in_asides and not marks)
        if is_total([text.lstrip("([")]):
            total = max(total, _number_in(f"({NUMBER})", text))
        elif (asked := _QUESTION.match(words)) and not re.match(BULLET, line):
            scene = above if above.endswith(".") and not questions[1:] else ""
            number = (asked["number"] or (item[0] if item else "")).strip(" .:")
            _ask(_SchemeQuestion(number, words[asked.end() :], marks), questions, scene)
            in_asides = False
        elif _ANY.search(text) or text == _NEW_SET or not is_for_the_marker:
            _add(_ANSWER.sub("", text), questions[-1].sets, is_item=bool(item))
            in_asides = False
        else:
            draft.note(f'"{clipped(text)}" is for the marker, so it is no key point.')
            last = questions[-1].sets[-1]
            last.most = last.most or _number_in(_MAX, text)
            in_asides = in_asides or text.endswith(":") or text.lower().endswith("guidance")
    if questions[1:] and not questions[0].sets[0].points:  # it stands above the first question
        draft.title = draft.title or next((each.text for each in questions[0].points), "")
        del questions[0]
    return [each for each in questions if each.marks or each.points], total


def _ask(question: _SchemeQuestion, questions: list[_SchemeQuestion], scene: str) -> None:
    """A heading such as "Question 1", or a sentence that sets the `scene`, may stand above it."""
    last = questions[-1]
    if questions[1:] and not (last.text or last.points or question.number):
        last.text, last.marks = question.text, question.marks or last.marks
    else:
        question.text = f"{scene} {question.text}".strip()
        questions.append(question)


def _add(text: str, sets: list[_PointSet], *, is_item: bool) -> None:
    """A line gives a rule for a set of points, or points, or a rule and then its points."""
    rule, _, listed = text.partition(": ")
    choose, most, each = (_number_in(pattern, text) for pattern in (_ANY, _MAX, _EACH))
    if (choose or text == _NEW_SET) and sets[-1].points:
        sets.append(_PointSet())
    last = sets[-1]
    last.choose, last.most, last.each = choose or last.choose, most or last.most, each or last.each
    if choose or each or text == _NEW_SET or _MAX.search(text[:25]):
        last.most = last.most or _number_in(_OWN_MARKS, rule) * (not each)
        for part in re.split(r"; |, (?!.*;)", "" if _MAX.match(text) else listed):
            _add(part, sets, is_item=True)
        return
    text = _ASIDE_WITHIN.sub("", _MAX.sub("", text))
    ends = [found.end() for found in _OWN_MARKS.finditer(text) if found.start()]
    for start, end in pairwise([0, *ends[:-1], len(text)]):
        part = text[start:end]
        point = KeyPoint(_as_statement(_OWN_MARKS.sub(" ", part)), _number_in(_OWN_MARKS, part))
        if not point.text:
            last.most = point.marks or last.most
        elif not (text.endswith(":") or is_to_fill_in(text)):
            (last.points if is_item or point.marks else last.loose).append(point)


def _as_statement(text: str) -> str:
    """Words in brackets may be left out of an answer, and a stroke parts two ways to say it."""
    text = one_line(re.sub(r"[()\[\]]", "", text)).replace(" / ", " or ").strip(" .,;:/–—-")
    text = re.sub(r"^(?:so|and|which means) (?:that )?", "", text)
    text = text[found.end() :] if (found := _STATES.match(text)) else _MENTIONS.sub("", text)
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def _names_a_subject(text: str) -> bool:
    return any(map(is_subject, telling_words(text)))


def _is_fact(point: KeyPoint) -> bool:
    kind = kinds_of(Rubric("", (), (Dimension("row", point.text, 1),)))["row"].kind
    is_small = point.marks <= _MOST_MARKS and not _A_CRITERION.search(point.text)
    return is_small and kind == "content" and _names_a_subject(point.text)


def _rows(question: _SchemeQuestion, name: str, draft: RubricDraft) -> list[DraftRow]:
    sets = [each for each in question.sets if each.points or each.loose]
    rows: list[DraftRow] = []
    for each in sets:
        most = each.most or (question.marks if len(sets) == 1 else 0)
        rows += _rows_of_set(each, name, most)
        for line in each.loose if each.points else ():
            draft.note(f'"{clipped(line.text)}" has no bullet or marks, so it is no key point.')
    whole = sum(row.points or 0 for row in rows)
    stated = question.marks or sum(each.most for each in sets) * all(e.most for e in sets)
    if stated and stated != whole:
        draft.doubts.append(f"{name}: it says {exact(stated)} marks, and they earn {exact(whole)}.")
    return rows


def _rows_of_set(each: _PointSet, name: str, most: float) -> list[DraftRow]:
    """A row for the set's facts, and one for each other thing in it, such as marks for spelling."""
    written = list({point.text.casefold(): point for point in each.points or each.loose}.values())
    if len(written) == 1 and not written[0].marks and most > 1 and _is_fact(written[0]):
        return [DraftRow(name, weight=Weight(most, "points"), model_answer=written[0].text)]
    usual = each.each or (most / each.choose if most and each.choose else 1)
    points = [KeyPoint(point.text, point.marks or usual) for point in written]
    others = [] if each.choose else [point for point in points if not _is_fact(point)]
    facts = tuple(point for point in points if point not in others)
    marks = sorted(point.marks for point in facts)
    worth = sum(marks[-int(each.choose) :])
    worth = min(worth, max(most - sum(point.marks for point in others), 0) or worth)
    needs = worth if worth < sum(marks) else None
    rows = [DraftRow(name, weight=Weight(worth, "points"), key_points=facts, needs=needs)] * bool(
        facts
    )
    return rows + [DraftRow(point.text, weight=Weight(point.marks, "points")) for point in others]


def add_indicative_content(draft: RubricDraft, blocks: list[Block]) -> None:
    """Levels of response say how well, and only the list beside them says what."""
    lines = [line for block in blocks if isinstance(block, Paragraph) for line in _lines(block)]
    starts = [at for at, line in enumerate(lines) if re.match(r"(?i)indicative content", line)]
    listed = _questions(lines[starts[0] + 1 :], RubricDraft())[0] if len(starts) == 1 else []
    if len(draft.rows) == 1 and listed and listed[0].sets[0].points:
        (row,) = draft.rows
        distinct = {each.text.lower(): KeyPoint(each.text) for each in listed[0].points}
        row.key_points = tuple(distinct.values())
        row.needs = min(row.top or len(row.key_points), len(row.key_points))
        draft.notes, draft.gaps = [e for e in draft.notes if not e.startswith("Not used")], []
        draft.cautions.append(
            f"Its indicative content became key points, of which {exact(row.needs)} earn full "
            'marks. Change "needs" if a top answer makes fewer.'
        )


def add_key_points(row: DraftRow, draft: RubricDraft) -> None:
    """A grid's row is a scheme if it states a fact, or lists things for its levels to count."""
    best, *lower = [level.descriptor for level in row.levels] or [""]
    stated = [text for text in (best, row.description, row.name) if _STATES.match(text)]
    if lower and re.search(r"(?i)\b(wrong|incorrect)\b", f"{row.levels[-1].name} {lower[-1]}"):
        texts = [] if _names_a_subject(best) else [row.description, row.name]
        stated += [text for text in texts if len(text.split()) > 3]
    listed = _LISTS.fullmatch(best) if lower and _COUNTS.match(lower[0]) else None
    items = list(
        dict.fromkeys(re.split(r",? (?:and|or) |[,;] ", listed["items"] if listed else ""))
    )
    if listed and items[1:] and all(_is_fact(KeyPoint(item)) for item in items):
        row.key_points = tuple(KeyPoint(f"The answer involves {item}.") for item in items)
        row.needs = min(_count(listed[1] or "0"), len(items)) or None
        draft.cautions.append(
            f'"{row.name}" counts things, so each became a key point. The grid only names them: '
            "write out what an answer must say about each."
        )
    elif stated and _is_fact(fact := KeyPoint(_as_statement(stated[0]))):
        # A key point is made or not, and a model answer may earn the levels between.
        row.key_points, row.model_answer = ((), fact.text) if lower[1:] else ((fact,), "")
        draft.note(f'"{row.name}" is a fact to be stated, so it is marked as a scheme.')
