"""A JSON Schema of the rubric file, for editors. It knows each key by its usual spelling only."""

import json
from typing import Any

from grader.text.numbers import NUMBER

Schema = dict[str, Any]

# An editor reads `title: 1984` as a number, though the rubric keeps it as text.
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_POINTS: Schema = {"type": ["number", "string"], "minimum": 0, "pattern": r"^\s*\.?\d"}
_AMOUNT: Schema = {
    "type": ["number", "string"],
    "minimum": 0,
    "pattern": rf"^\s*{NUMBER}\s*(%|points?|pts?|marks?)?\s*$",
}


def schema_text() -> str:
    return json.dumps(_rubric(), indent=2) + "\n"


def _rubric() -> Schema:
    above_zero = _AMOUNT | {"exclusiveMinimum": 0}
    bands = {"type": "object", "additionalProperties": _POINTS}
    keys = _keys(
        title=(_TEXT, "The rubric's name, shown on reports."),
        topic=(_TEXT, "The assignment as the students saw it."),
        out_of=(above_zero, "The full mark. 100 if left out."),
        questions=(_list(_question()), "What each essay is asked. One a dimension if left out."),
        criteria=(
            _named(_keys(**_dimension_keys(), **_criterion_keys()), _list(_TEXT)),
            "What the Evaluator looks for. With weights, they can stand for the dimensions.",
        ),
        dimensions=(_named(_keys(**_dimension_keys()), _AMOUNT), "What is scored."),
        levels=(_use("levels"), "Levels for dimensions that have none, or for a holistic rubric."),
        sources=(_list({"type": "string"}), "Files of assigned reading, beside the rubric."),
        scale=(_list(bands), "Shares of the points, and the grade for each, such as 50%: 75."),
        round_to=(above_zero, "Adds a mark rounded to this step, such as 1 or 0.5."),
        bands=(_list(bands), "Each band's lowest mark, such as A: 90 or A: 90%."),
        words=(_list(_TEXT), "Such as 400-600. An essay outside it is flagged, not penalised."),
        parts=(_named(_keys(**_part_keys()), {"type": "string"}), "An exam's questions."),
        late_penalty=(_POINTS, "Off a late essay's mark: 10% of out_of, points, or 10% per day."),
        grade_level=(_TEXT, "Whom `grader feedback` writes for: 1 to 12, or university."),
        whole_levels=({"type": "boolean"}, "Puts each dimension's score on its nearest level."),
    )
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "essay-grader rubric",
        **keys,
        "anyOf": [{"required": [key]} for key in ("dimensions", "criteria", "levels", "parts")],
        "definitions": {"levels": _levels()},
    }


def _question() -> Schema:
    keys = _keys(
        text=(_TEXT, "The question, asked word for word."),
        dimensions=(_list(_TEXT), "The ids of the dimensions that the answer informs."),
    )
    return {"anyOf": [{"type": "string"}, keys | {"required": ["text"]}]}


def _key_point() -> Schema:
    keys = _keys(text=(_TEXT, "The point, as a sentence."), marks=(_AMOUNT, "1 if left out."))
    return {"anyOf": [_TEXT, keys | {"required": ["text"]}]}


def _dimension_keys() -> dict[str, tuple[Schema, str]]:
    return {
        "name": (_TEXT, "As students see it."),
        "id": (_TEXT, "A short name for questions and sheets. Made from the name if left out."),
        "weight": (_AMOUNT, "Relative to the others: 25, 25% or 0.25."),
        "description": (_list(_TEXT), "What this dimension rewards."),
        "kind": (
            {"enum": ["writing", "argument", "content", "teacher"]},
            "What it is about, which decides who judges it. Chosen from its wording if left out.",
        ),
        "judge_from": (
            {"enum": ["answers", "essay", "teacher"]},
            "essay for grammar, style or structure; teacher for what you will score yourself.",
        ),
        "key_points": (_list(_key_point()), "A marking scheme. The score is the share earned."),
        "needs": (_AMOUNT, "How many of the key points' marks earn the top score."),
        "model_answer": (_list(_TEXT), "A right answer. Agreeing with it earns the top score."),
        "levels": (_use("levels"), "Points and what earns them. 0 to 100 if left out."),
    }


def _part_keys() -> dict[str, tuple[Schema, str]]:
    return {
        "name": (_TEXT, "The sheet's column, or the heading in a document."),
        "rubric": ({"type": "string"}, "Its own rubric's file, beside this one."),
    }


def _criterion_keys() -> dict[str, tuple[Schema, str]]:
    return {
        "look_for": (_list(_TEXT), "What a good essay does."),
        "examples": (_list(_TEXT), "Points that a good essay might make."),
    }


def _levels() -> Schema:
    points = (_list(_POINTS), "A number such as 4, or a range such as 9-10.")
    descriptor = (_TEXT, "What earns this level.")
    level = _keys(
        name=(_TEXT, "Such as Secure."),
        **dict.fromkeys(("points", "score", "range"), points),
        **dict.fromkeys(("description", "descriptor"), descriptor),
    )
    labelled = {"type": "object", "additionalProperties": {"anyOf": [_list(_TEXT), level]}}
    return {"anyOf": [labelled, {"type": "array", "items": {"anyOf": [level, labelled, _TEXT]}}]}


def _keys(**keys: tuple[Schema, str]) -> Schema:
    properties = {key: {"description": meaning, **value} for key, (value, meaning) in keys.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _list(entry: Schema) -> Schema:
    """One entry may stand for a list of one."""
    return {"anyOf": [{"type": "array", "items": entry}, entry]}


def _named(entry: Schema, short_form: Schema) -> Schema:
    """A list of entries, or each entry under its name."""
    listed = {"type": "array", "items": {"anyOf": [entry, {"type": "string"}]}}
    keyed = {"type": "object", "additionalProperties": {"anyOf": [entry, short_form]}}
    return {"anyOf": [listed, keyed]}


def _use(definition: str) -> Schema:
    return {"allOf": [{"$ref": f"#/definitions/{definition}"}]}
