"""Every key of a rubric file, and the JSON Schema from which an editor suggests them."""

import json
from typing import Any

from grader.text.numbers import NUMBER

Schema = dict[str, Any]
Keys = dict[str, tuple[Schema, str]]  # each key's type and meaning


def _object(keys: Keys) -> Schema:
    properties = {key: {"description": meaning, **value} for key, (value, meaning) in keys.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _list(entry: Schema) -> Schema:
    """One entry may stand for a list of one."""
    return {"anyOf": [{"type": "array", "items": entry}, entry]}


def _named(keys: Keys, short_form: Schema) -> Schema:
    """A list of entries, or each entry under its name."""
    listed = {"type": "array", "items": {"anyOf": [_object(keys), _STRING]}}
    keyed = {"type": "object", "additionalProperties": {"anyOf": [_object(keys), short_form]}}
    return {"anyOf": [listed, keyed]}


def _texts_or(keys: Keys, text: Schema) -> Schema:
    return _list({"anyOf": [text, _object(keys) | {"required": ["text"]}]})


_STRING: Schema = {"type": "string"}
# An editor reads `title: 1984` as a number, though the rubric keeps it as text.
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_POINTS: Schema = {"type": ["number", "string"], "minimum": 0, "pattern": r"^\s*\.?\d"}
_AMOUNT = _POINTS | {"pattern": rf"^\s*{NUMBER}\s*(%|points?|pts?|marks?)?\s*$"}
_ABOVE_ZERO = _AMOUNT | {"exclusiveMinimum": 0}
_PAIRS = _list({"type": "object", "additionalProperties": _POINTS})
_LEVELS = {"allOf": [{"$ref": "#/definitions/levels"}]}

POINTS_KEYS = ("points", "score", "range")
LEVEL_KEYS: Keys = {
    "name": (_TEXT, "Such as Secure."),
    **dict.fromkeys(POINTS_KEYS, (_list(_POINTS), "A number such as 4, or a range such as 9-10.")),
    **dict.fromkeys(("description", "descriptor"), (_TEXT, "What earns this level.")),
}
KEY_POINT_KEYS: Keys = {
    "text": (_TEXT, "The point, as a sentence."),
    "marks": (_AMOUNT, "1 if left out."),
}
DIMENSION_KEYS: Keys = {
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
    "levels": (_LEVELS, "Points and what earns them. 0 to 100 if left out."),
    "key_points": (
        _texts_or(KEY_POINT_KEYS, _TEXT),
        "A marking scheme. The score is the share earned.",
    ),
    "needs": (_AMOUNT, "How many of the key points' marks earn the top score."),
    "model_answer": (_list(_TEXT), "A right answer. Agreeing with it earns the top score."),
}
CRITERION_KEYS: Keys = {
    "name": DIMENSION_KEYS["name"],
    "look_for": (_list(_TEXT), "What a good essay does."),
    "examples": (_list(_TEXT), "Points that a good essay might make."),
}
QUESTION_KEYS: Keys = {
    "text": (_TEXT, "The question, asked word for word."),
    "dimensions": (_list(_TEXT), "The ids of the dimensions that the answer informs."),
}
PART_KEYS: Keys = {
    "name": (_TEXT, "The sheet's column, or the heading in a document."),
    "rubric": (_STRING, "Its own rubric's file, beside this one."),
}
RUBRIC_KEYS: Keys = {
    "title": (_TEXT, "The rubric's name, shown on reports."),
    "topic": (_TEXT, "The assignment as the students saw it."),
    "out_of": (_ABOVE_ZERO, "The full mark. 100 if left out."),
    "questions": (
        _texts_or(QUESTION_KEYS, _STRING),
        "What each essay is asked. One a dimension if left out.",
    ),
    "criteria": (
        _named(DIMENSION_KEYS | CRITERION_KEYS, _list(_TEXT)),
        "What the Evaluator looks for. With weights, they can stand for the dimensions.",
    ),
    "dimensions": (_named(DIMENSION_KEYS, _AMOUNT), "What is scored."),
    "levels": (_LEVELS, "Levels for dimensions that have none, or for a holistic rubric."),
    "sources": (_list(_STRING), "Files of assigned reading, beside the rubric."),
    "round_to": (_ABOVE_ZERO, "Adds a mark rounded to this step, such as 1 or 0.5."),
    "bands": (_PAIRS, "Each band's lowest mark, such as A: 90 or A: 90%."),
    "words": (_list(_TEXT), "Such as 400-600. An essay outside it is flagged, not penalised."),
    "late_penalty": (_POINTS, "Off a late essay's mark: 10% of out_of, points, or 10% per day."),
    "grade_level": (_TEXT, "Whom `grader feedback` writes for: 1 to 12, or university."),
    "whole_levels": ({"type": "boolean"}, "Puts each dimension's score on its nearest level."),
    "parts": (_named(PART_KEYS, _STRING), "An exam's questions."),
    "scale": (_PAIRS, "Shares of the points, and the grade for each, such as 50%: 75."),
}


def schema_text() -> str:
    level = _object(LEVEL_KEYS)
    labelled = {"type": "object", "additionalProperties": {"anyOf": [_list(_TEXT), level]}}
    listed = {"type": "array", "items": {"anyOf": [level, labelled, _TEXT]}}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "essay-grader rubric",
        **_object(RUBRIC_KEYS),
        "anyOf": [{"required": [key]} for key in ("dimensions", "criteria", "levels", "parts")],
        "definitions": {"levels": {"anyOf": [labelled, listed]}},
    }
    return json.dumps(schema, indent=2) + "\n"
