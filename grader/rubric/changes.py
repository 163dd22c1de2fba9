"""What an edit changed in a rubric, a line for each change."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from grader.domain.pairing import pair_dimensions
from grader.domain.rubric import Criterion, Dimension, Level, Question, Rubric, Source
from grader.rubric.display import percent_of, scale_in_words
from grader.rubric.fields import closest
from grader.text.display import clipped, one_line
from grader.text.numbers import exact

Item = TypeVar("Item", Dimension, Criterion, Source, Level, Question)
QUOTED_WIDTH = 90


def describe_changes(before: Rubric, after: Rubric) -> list[str]:
    """Empty only when the two rubrics are equal."""
    return [
        *_settings(before, after),
        *(_parts if after.parts else _dimensions)(before, after),
        *_questions(before, after),
        *_listed("criterion", before.criteria, after.criteria, lambda each: each.name),
        *_listed("source", before.sources, after.sources, lambda each: each.name),
    ]


def _settings(before: Rubric, after: Rubric) -> Iterator[str]:
    if before.title != after.title:
        yield f"Title: {_reworded(before.title, after.title)}"
    if before.topic != after.topic:
        yield f"Topic: {_reworded(before.topic, after.topic)}"
    old, new = _rules(before), _rules(after)
    yield from (form.format(old[form], new[form]) for form in old if old[form] != new[form])


def _rules(rubric: Rubric) -> dict[str, object]:
    """Each rule in words, under the sentence that tells of a change to it."""
    bands = ", ".join(f"{band.name} {exact(band.minimum)}" for band in rubric.bands)
    rounding = f"to the nearest {exact(rubric.round_to)}" if rubric.round_to else "none"
    return {
        "Total: out of {} → {}": exact(rubric.out_of),
        "Scale: {} → {}": scale_in_words(rubric),
        "Rounding: {} → {}": rounding,
        "Bands: {} → {}": bands or "none",
        "Length: {} → {}": rubric.words or "any",
        "Late penalty: {} → {} points": exact(rubric.late_penalty) + " daily" * rubric.late_per_day,
        "Grade level: {} → {}": rubric.grade_level or "any",
        "Whole levels: {} → {}": "on" if rubric.whole_levels else "off",
    }


def _parts(before: Rubric, after: Rubric) -> Iterator[str]:
    earlier = {each.name: each.rubric for each in before.parts}
    names = [each.name for each in after.parts]
    yield from (f"Removed part {name}" for name in earlier if name not in names)
    for part in after.parts:
        if part.name not in earlier:
            yield f"Added part {part.name}"
            continue
        for change in describe_changes(earlier[part.name], part.rubric):
            yield f"{part.name}: {change}"
    if [name for name in earlier if name in names] != [name for name in names if name in earlier]:
        yield "The parts are in a new order"


def _dimensions(before: Rubric, after: Rubric) -> Iterator[str]:
    pairs = pair_dimensions(before.dimensions, after.dimensions)
    removed = [each for each in before.dimensions if all(each is not old for old, _ in pairs)]
    added = [each for each in after.dimensions if all(each is not new for _, new in pairs)]
    for old in removed:
        yield f"Removed dimension {old.name} ({percent_of(before, old)})"
    for new in added:
        yield f"Added dimension {new.name} ({percent_of(after, new)})"
    for old, new in pairs:
        if old.weight != new.weight:
            yield f"{new.name}: {_weight(before, old, after, new)}"
        for change in _within_dimension(old, new):
            yield f"{new.name}: {change}"
    if _reordered(before.dimensions, pairs):
        yield "The dimensions are in a new order"


def _weight(before: Rubric, old: Dimension, after: Rubric, new: Dimension) -> str:
    weights = f"{exact(old.weight)} → {exact(new.weight)}"
    shares = f"{percent_of(before, old)} → {percent_of(after, new)}"
    if shares.replace("%", "") == weights:
        return f"weight {shares}"
    return f"weight {weights} ({shares} of the total)"


def _within_dimension(old: Dimension, new: Dimension) -> Iterator[str]:
    if old.id != new.id:
        yield f"id {old.id} → {new.id}"
    if old.name != new.name:
        yield f"renamed from {old.name}"
    if old.description != new.description:
        yield f"description {_reworded(old.description, new.description)}"
    if old.judge_from != new.judge_from:
        yield f"judged from the {new.judge_from}, not the {old.judge_from}"
    if old.kind != new.kind:
        yield f"kind {old.kind or 'from its wording'} → {new.kind or 'from its wording'}"
    if old.model_answer != new.model_answer:
        yield f"model answer {_reworded(old.model_answer, new.model_answer)}"
    if (old.key_points, old.needs) != (new.key_points, new.needs):
        yield "the key points or their marks changed"
    if old.top != new.top:
        yield f"top score {exact(old.top)} → {exact(new.top)}"
    yield from _listed("level", old.levels, new.levels, lambda each: exact(each.score), str.lower)


def _questions(before: Rubric, after: Rubric) -> Iterator[str]:
    pairs, removed, added = _paired(before.questions, after.questions, lambda each: each.text)
    if _reordered(before.questions, pairs):
        yield "The questions are in a new order"
    for new in added:
        unmatched = {old.text: old for old in removed}
        if earlier := closest(new.text, unmatched, cutoff=0.65):
            removed.remove(unmatched[earlier])
            pairs.append((unmatched[earlier], new))
            yield f"Question {after.questions.index(new) + 1}: {_reworded(earlier, new.text)}"
        else:
            yield f"Added question {_quote(new.text)}"
    for old in removed:
        yield f"Removed question {_quote(old.text)}"
    for old, new in pairs:
        if old.dimensions != new.dimensions:
            place = after.questions.index(new) + 1
            yield f"Question {place}: informs {_informed(old)} → {_informed(new)}"


def _listed(
    kind: str,
    before: Sequence[Item],
    after: Sequence[Item],
    name: Callable[[Item], str],
    case: Callable[[str], str] = str.capitalize,
) -> Iterator[str]:
    pairs, removed, added = _paired(before, after, name)
    edited = [new for old, new in pairs if old != new]
    for verb, parts in ("removed", removed), ("added", added), ("edited", edited):
        yield from (f"{case(verb)} {kind} {name(part)}" for part in parts)
    if _reordered(before, pairs):
        yield f"{case('the')} {kind} list is in a new order"


def _paired(
    before: Sequence[Item], after: Sequence[Item], key: Callable[[Item], str]
) -> tuple[list[tuple[Item, Item]], list[Item], list[Item]]:
    """Those in both, in their new order; those removed; and those added."""
    pairs, removed, added = [], list(before), []
    for new in after:
        if old := next((each for each in removed if key(each) == key(new)), None):
            removed.remove(old)
            pairs.append((old, new))
        else:
            added.append(new)
    return pairs, removed, added


def _reordered(before: Sequence[Item], pairs: list[tuple[Item, Item]]) -> bool:
    places = [before.index(old) for old, _ in pairs]
    return places != sorted(places)


def _reworded(old: str, new: str) -> str:
    """Long texts are shown from just before the first word that differs."""
    old_words, new_words = old.split(), new.split()
    same = SequenceMatcher(None, old_words, new_words).get_matching_blocks()[0]
    skipped = same.size - 3 if same.a == same.b == 0 else 0
    if skipped > 0 and max(len(old), len(new)) > QUOTED_WIDTH:
        old, new = (" ".join(["…", *words[skipped:]]) for words in (old_words, new_words))
    return f"{_quote(old)} → {_quote(new)}"


def _quote(text: str) -> str:
    return f'"{clipped(one_line(text), QUOTED_WIDTH)}"' if text else "none"


def _informed(question: Question) -> str:
    return ", ".join(question.dimensions) or "every dimension judged from answers"
