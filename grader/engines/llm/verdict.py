"""Reading the verdict that a language model wrote: as a block, as JSON or under headings."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from grader.domain.grade import DimensionScore, Verdict
from grader.domain.rubric import Dimension, Rubric
from grader.engines.wording import verdict_block
from grader.text.display import number, one_line
from grader.text.quotes import fold

_NUMBER = r"[-+−]?\d+(?:[.,]\d+)?"
_SCORE = re.compile(rf"({_NUMBER})(?:\s*(?:/|out of)\s*({_NUMBER}))?(?:\s*\([^\d()]*\))?", re.I)
_ONE_LETTER = 0.93  # the likeness of a name of seven letters to the same with an eighth
_EMPHASIS = "*_` \t"
_LABELLED = re.compile(r"^[\s*_-]*(?:score|reason|explanation|rationale)[*_\s]*:[*_\s]*", re.I)
# "Claim: 3/4 - because", "### Claim ###" or "**Claim (3)**": a row that has no bars.
_LOOSE_ROW = re.compile(
    r"[#*\s]*+(?P<label>(?:[^:#]|#\d){1,200}?)[#*\s]*(?:(?:[:(=]|\s[-–—])[*\s]*+(?:score:?\s*)?"
    rf"(?:(?P<score>{_NUMBER}(?:\s*(?:/|out of)\s*{_NUMBER})?)\)?[*\s]*"
    r"(?:(?:[:,.]\s|[-–—]\s|(?=\())\s*(?P<reason>.*))?)?)?\.?",
    re.I,
)
_SCORE_LINE = re.compile(r"[\s*_-]*score[*_\s]*:", re.I)
_OTHER_HEADING = re.compile(r"\s*##|\W*total(?: score)?\W*$", re.I)
_TOTAL_LINE = re.compile(
    r"^[^\w\n]*(?:total|overall|final)(?: (?:weighted|score|mark|grade|total|is))*"
    r"(?: ?\([^()\n]*\))?[^\w\n]*(\d.*)",
    re.I | re.M,
)
_AMOUNT = re.compile(rf"({_NUMBER})[*\s]*(?:(%)|(?:/|out of)\s*({_NUMBER}))?", re.I)
# "### Claim", "**Claim (20%):** 3" or "1. Summary: Good."
_HEADING = re.compile(
    r"[#*\s-]*+(?:\d+\.\s[*\s]*+)?(?P<label>[^:*(]{1,120})(?:\([^()]*\))?[#*\s]*+"
    r"(?::[*\s]*+(?P<rest>.*))?"
)
_OWN_HEADINGS = re.compile(r"(?:(?:overall|final|evaluation) )?(summary|total)(?: score)?", re.I)
_HEADED_SCORE = re.compile(r"^[ \t*_-]*score[*_ \t]*:[*_ \t]*(.*)$", re.I | re.M)
_REASON = re.compile(r"^[ \t*_-]*reason[*_ \t]*:[*_ \t]*", re.I | re.M)
_ONLY_A_SCORE = re.compile(r"\A[ \t]*(\d[\d.,]*(?: ?(?:/|out of) ?\d+)?)[* \t]*$", re.M)
_USUAL_TOPS: tuple[float, ...] = (1, 3, 4, 5, 6, 10, 20)
_SLIP = 0.1  # of the full mark: a stated total this near is only bad arithmetic
_ROUNDING = 0.01
# Where a reason should be: a number in a cell of its own, "85 - because", or "(out of 5)".
_SECOND_NUMBER = re.compile(
    r"(?:^|\|)[*\s]*+\d+(?:[.,]\d+)?\s*(?:%|/\s*\d+)?[*\s]*(?:[|:(]|[-–—]\s|$)|^\(out of \d"
)


class BadVerdict(Exception):
    """The message tells the Evaluator what to put right."""

    def __init__(self, problem: str, fallback: Verdict | None = None, doubt: str = "") -> None:
        super().__init__(problem)
        self.fallback = fallback  # what may stand, flagged, if asking again does not help
        self.doubt = doubt  # and the reason for that flag


def _marker(name: str) -> re.Pattern[str]:
    words = name.replace("-", r"[-_\u2010-\u2015]")
    return re.compile(rf"(?:[#*][#* \t]{{0,8}})?\b{words}\b(?:[ \t]?[#*]+)*", re.I)


_START, _END = _marker("evaluation-start"), _marker("evaluation-end")
_ANY_MARKER = _marker("(?:evaluation-summary|dimensions|score|notes)-(?:start|end)")


def parse_verdict(
    reply: str, rubric: Rubric, is_from_essay: Callable[[str], object] = lambda _: False
) -> Verdict:
    blocks = [_END.split(rest)[0] for rest in _START.split(reply)[1:]]
    blocks = [block for block in blocks if _ANY_MARKER.search(block) and not is_from_essay(block)]
    if not blocks and (given := _from_json(reply, rubric)):
        return given
    if not blocks and (given := _from_headings(reply, rubric, is_from_essay)):
        return given
    if not blocks:
        raise BadVerdict("The reply has no block from EVALUATION-START to EVALUATION-END.")
    # An earlier block may be a draft, so it never stands in for a faulty last one.
    verdicts = [_parse_block(blocks[-1], rubric)]
    for block in blocks[:-1]:
        try:
            verdicts.append(_parse_block(block, rubric))
        except BadVerdict as error:
            verdicts += [error.fallback] if error.fallback and error.fallback.dimensions else []
    if len({tuple(each.score for each in v.dimensions.values()) for v in verdicts}) > 1:
        raise BadVerdict("The reply has several blocks with different scores. Give one.")
    return verdicts[0]


def notes_part(reply: str) -> str:
    """It is optional, so no fault in it sends a verdict back."""
    _, *parts = _marker("notes-start").split(reply)
    return _ANY_MARKER.split(_END.split(parts[-1])[0])[0] if parts else ""


def _parse_block(block: str, rubric: Rubric) -> Verdict:
    summary, lines = _part(block, "evaluation-summary") or "", _part(block, "dimensions")
    bare = block.replace(summary, "", 1).replace(notes_part(block), "", 1)
    outside = _ANY_MARKER.sub("\n|\n", bare)
    rows = _rows(outside if lines is None else lines, rubric)
    written = _part(block, "score") or "".join(_TOTAL_LINE.findall(outside)[-1:])
    if lines is None and not rows:
        stated = _read_score(_part(block, "score") or "", rubric.out_of)
        plain = summary and stated is not None and 0 <= stated <= rubric.out_of
        raise BadVerdict(
            "The block has no dimensions part.",
            Verdict(summary, {}, stated_total=stated) if plain else None,
            "The Evaluator gave a total but no dimension scores, so it cannot be checked.",
        )
    verdict = _scored(summary, rows, rubric)
    return _on_scale(verdict, _meant_total(written, rubric.out_of), rubric)


def _on_scale(verdict: Verdict, stated: float | None, rubric: Rubric) -> Verdict:
    if _may_be_misread(verdict, stated, rubric):
        total = number(rubric.total({key: each.score for key, each in verdict.dimensions.items()}))
        raise BadVerdict(
            f"Your lines make a total of {total}, so they seem to be on another scale, or to "
            "have another column. Give only each dimension's score, in its own range.",
            verdict,
            f"The Evaluator's scores make {total}, but may have been meant on another scale.",
        )
    return verdict


def _may_be_misread(verdict: Verdict, stated: float | None, rubric: Rubric) -> bool:
    """Whether another reading of the rows explains the stated total much better than ours."""
    scores = {key: each.score for key, each in verdict.dimensions.items()}
    ours = rubric.total(scores)
    if any(_SECOND_NUMBER.search(each.reason) for each in verdict.dimensions.values()):
        # Only the total says which number is the score, so it is allowed no slip.
        return stated is None or abs(stated - ours) > _ROUNDING * rubric.out_of
    if stated is None:
        return 0 < max(scores.values()) <= 5 and all(each.top >= 50 for each in rubric.dimensions)
    if abs(stated - ours) <= _SLIP * rubric.out_of:
        return False
    others = _other_totals(scores, rubric)
    return any(abs(stated - other) < abs(stated - ours) / 3 for other in others)


def _other_totals(scores: dict[str, float], rubric: Rubric) -> Iterator[float]:
    dimensions = rubric.dimensions
    lowest_top = min(each.top for each in dimensions)
    scales: list[list[float]] = [
        [each.weight for each in dimensions],
        [rubric.share(each) * rubric.out_of for each in dimensions],
        [rubric.share(each) * 100 for each in dimensions],
        *([top] * len(dimensions) for top in _USUAL_TOPS if 2 * top <= lowest_top),
    ]
    for tops in scales:
        pairs = list(zip(dimensions, tops, strict=True))
        if all(top and scores[each.id] <= top < each.top for each, top in pairs):
            yield rubric.total({each.id: scores[each.id] / top * each.top for each, top in pairs})


def _meant_total(written: str, out_of: float) -> float | None:
    """Only to check the rows against, so "85%", "8.5/10" and "50 + 35 = 85" will all do."""
    found = _AMOUNT.search(written.rpartition("=")[2].rpartition(":")[2])
    if found is None:
        return None
    top = 100 if found[2] else _value(found[3] or "0")
    return _value(found[1]) * (out_of / top if top else 1)


def _rows(lines: str, rubric: Rubric) -> list[list[str]]:
    """A label, a score and a reason for each. A reason may run on over the lines after it."""
    rows: list[list[str]] = []
    row = None
    for line in lines.splitlines():
        if not line.strip("-=#" + _EMPHASIS):  # blank, a rule or a fence
            continue
        loose = _LOOSE_ROW.fullmatch(line.strip())
        if "|" in line:
            cells = [cell.strip() for cell in line.strip().strip("|").split("|", 2)]
            row = [*cells, ""][:3] if len(cells) > 1 else None
            rows += [row] if row else []
        elif loose and named_dimension(loose["label"], rubric):
            rows.append(row := [loose["label"], loose["score"] or "", loose["reason"] or ""])
        elif row and not row[1]:
            row[1] = _LABELLED.sub("", line)
        elif row and not row[2] and _SCORE_LINE.match(line):  # so "Claim (60)" may give a weight
            rows.append([row[0], _LABELLED.sub("", line), ""])
        elif row and row[2] and _OTHER_HEADING.match(line):
            row = None
        elif row and not _TOTAL_LINE.match(line):
            row[2] = f"{row[2]} {_LABELLED.sub('', line).strip()}".strip()
    return [row for row in rows if named_dimension(row[0], rubric)]


def _from_json(reply: str, rubric: Rubric) -> Verdict | None:
    """The form that `verdict_schema` asks for."""
    try:
        given = json.loads(reply.strip().removeprefix("```json").strip("`"))
        rows = [
            [key, str(it["score"]), str(it["reason"])] for key, it in given["dimensions"].items()
        ]
        return _on_scale(_scored(str(given["summary"]), rows, rubric), None, rubric)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


@dataclass
class HeadedPart:
    label: str  # a dimension's, as it was written; or "summary" or "total"
    text: str

    def rows(self) -> list[list[str]]:
        """A label, a score and a reason, for each score that it gives."""
        scores = _ONLY_A_SCORE.findall(self.text) + _HEADED_SCORE.findall(self.text)
        prose = _HEADED_SCORE.sub("", _ONLY_A_SCORE.sub("", self.text))
        reason = one_line(_REASON.split(prose)[-1].strip().partition("\n\n")[0])
        return [[self.label, score, reason] for score in scores]


def _headed_parts(reply: str, is_dimension: Callable[[str], object]) -> list[HeadedPart]:
    found: list[HeadedPart] = []
    for line in reply.splitlines():
        heading = _HEADING.fullmatch(line.strip())
        label = heading["label"].strip("# ") if heading else ""
        own = None if is_dimension(label) else _OWN_HEADINGS.fullmatch(label)
        if heading and (own or is_dimension(label)):
            found.append(HeadedPart(own[1].lower() if own else label, heading["rest"] or ""))
        elif found:
            found[-1].text += f"\n{line}"
    return found


def _from_headings(
    reply: str, rubric: Rubric, is_from_essay: Callable[[str], object]
) -> Verdict | None:
    """With no markers to go by, it is taken only if it is whole and beyond doubt."""
    found = _headed_parts(reply, lambda label: named_dimension(label, rubric))
    said = {each.label: each.text.strip() for each in found}
    scored = [each for each in found if named_dimension(each.label, rubric)]
    echoed = any(is_from_essay(f"{each.label} {each.text}") for each in scored)
    if echoed or _ANY_MARKER.search(reply) or not said.get("summary"):
        return None
    try:
        verdict = _scored(said["summary"], [row for each in scored for row in each.rows()], rubric)
        return _on_scale(verdict, _meant_total(said.get("total", ""), rubric.out_of), rubric)
    except BadVerdict:
        return None


def verdict_schema(rubric: Rubric) -> dict[str, object]:
    def having(**fields: object) -> dict[str, object]:
        closed = {"required": list(fields), "additionalProperties": False}
        return {"type": "object", "properties": fields, **closed}

    row = having(score={"type": "number"}, reason={"type": "string"})
    rows = having(**{each.id: row for each in rubric.dimensions})
    return having(summary={"type": "string"}, dimensions=rows)


def blank_block(rubric: Rubric) -> str:
    """The lines that are wanted, to show a model that did not write them."""
    ranges = ((each.id, number(each.bottom), number(each.top)) for each in rubric.dimensions)
    lines = [f"{key} | (a number from {low} to {high}) | (reason)" for key, low, high in ranges]
    return verdict_block("(summary)", lines, "(total)")


def _scored(summary: str, rows: list[list[str]], rubric: Rubric) -> Verdict:
    scores, problems = {}, []
    for dimension in rubric.dimensions:
        try:
            own = [row for row in rows if named_dimension(row[0], rubric) is dimension]
            scores[dimension.id] = _dimension_score(own, dimension)
        except BadVerdict as error:
            problems.append(str(error))
    if problems:
        raise BadVerdict(" ".join(problems))
    return Verdict(summary, scores)


def _part(block: str, name: str) -> str | None:
    _, *after = _marker(f"{name}-start").split(block)
    if len(after) > 1:
        raise BadVerdict(f"The block has more than one {name} part. Give one.")
    return _ANY_MARKER.split(after[0], maxsplit=1)[0].strip() if after else None


def named_dimension(label: str, rubric: Rubric) -> Dimension | None:
    """Models write the id, the name or both, sometimes as a list item."""
    label = re.sub(r"^\s*(?:[-•]|\d+[.)])\s+", "", label).strip(_EMPHASIS)
    for dimension in rubric.dimensions:
        if label.casefold() == dimension.id.casefold():
            return dimension
    matches = [
        each
        for each in rubric.dimensions
        if fold(label) in map(fold, (each.id, each.name, each.id + each.name, each.name + each.id))
    ]
    matches = matches or [each for each in rubric.dimensions if _is_misspelt(fold(label), each)]
    return matches[0] if len(matches) == 1 else None


def _is_misspelt(label: str, dimension: Dimension) -> bool:
    """A letter too many or too few, as in REASONSING. Asked again, the model repeats it."""
    names = [fold(dimension.id), fold(dimension.name)]
    near = get_close_matches(label, names, cutoff=_ONE_LETTER) if label.isalpha() else []
    return any(each.isalpha() and abs(len(each) - len(label)) == 1 for each in near)


def _dimension_score(rows: list[list[str]], dimension: Dimension) -> DimensionScore:
    if not rows:
        raise BadVerdict(f"The line for {dimension.id} is missing.")
    scores = {_read_score(row[1], dimension.top) for row in rows}
    if len(scores) > 1:
        raise BadVerdict(f"{dimension.id} is given more than one score.")
    score = scores.pop()
    if score is None or not dimension.bottom <= score <= dimension.top:
        raise BadVerdict(
            f"The score for {dimension.id} is {rows[0][1][:20]!r}, but must be a number in the "
            f"range {number(dimension.bottom)} to {number(dimension.top)}."
        )
    return DimensionScore(round(score, 2), "".join(rows[0][2:]))


def _read_score(text: str, top: float) -> float | None:
    match = _SCORE.fullmatch(re.sub(r"[*_`]", "", text).strip())
    # 3/5 on a four-point scale is not a 3: the model had another scale in mind.
    if match is None or (match[2] and _value(match[2]) != top):
        return None
    return _value(match[1])


def _value(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-"))
