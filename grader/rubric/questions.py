"""The Examiner's questions, and which dimensions each one informs."""

import re

from yaml import MappingNode, Node, ScalarNode

from grader.domain.rubric import Dimension, Question
from grader.rubric.fields import NodeReader, closest, items, line_of, written
from grader.rubric.schema import QUESTION_KEYS
from grader.text.display import clipped


def starter_question(dimension: Dimension) -> Question:
    """A question in the rubric's own words, since those are what the Student searches by."""
    best = dimension.levels[0].descriptor if dimension.levels else ""
    text = f"What does the essay show for {dimension.name}?"
    if wanted := dimension.description or best:
        text += f" Look for this: {wanted}"
    return Question(text, (dimension.id,))


def read_questions(
    reader: NodeReader, node: Node | None, dimensions: tuple[Dimension, ...]
) -> tuple[Question, ...]:
    questions = []
    asked: dict[str, Node] = {}
    if isinstance(node, ScalarNode) and node.style and re.search(r"\?\s+\S", node.value):
        fix = 'To ask them in turn, put each on a line of its own that starts with "- ".'
        reader.warn(node, "All of this text is asked as one question.", fix)
    for item in items(node):
        question = _question(reader, item, dimensions)
        if question.text and question.text.casefold() in asked:
            first = line_of(asked[question.text.casefold()]) + 1
            fix = "Ask it once; one question can list several dimensions."
            reader.error(item, f"Duplicate question: it is already asked on line {first}.", fix)
        asked.setdefault(question.text.casefold(), item)
        questions.append(question)
    questions = questions or [starter_question(each) for each in dimensions if not each.points]
    for each in dimensions:
        asks = "make this point" if each.key_points else "agree with this model answer"
        questions += [Question(f"Does the essay {asks}? {p}", (each.id,), p) for p in each.points]
    return tuple(questions)


def _question(reader: NodeReader, node: Node, dimensions: tuple[Dimension, ...]) -> Question:
    if not isinstance(node, MappingNode) or _is_text_with_a_colon(node):
        return Question(reader.text(node))
    fields = reader.fields(node, QUESTION_KEYS, "a question")
    text = reader.text(fields.get("text"))
    if not text:
        fix = 'Start it with "- text: ", followed by the question.'
        reader.error(node, "This question has no text.", fix)
    named = items(fields.get("dimensions"))
    ids = [id_ for each in named for id_ in _dimension_ids(reader, each, dimensions)]
    return Question(text, tuple(dict.fromkeys(ids)))


def _is_text_with_a_colon(node: MappingNode) -> bool:
    key = written(node.value[0][0])
    could_be_key = " " not in key and closest(key, (*QUESTION_KEYS, "question"))
    return len(node.value) == 1 and not could_be_key


def _dimension_ids(reader: NodeReader, node: Node, dimensions: tuple[Dimension, ...]) -> list[str]:
    """By id or by name, in any case; "EI, BA" needs no brackets."""
    known = {each.name.casefold(): each.id for each in dimensions}
    known |= {each.id.casefold(): each.id for each in dimensions}
    text = written(node) or reader.text(node)
    words = [text] if text.casefold() in known else [word.strip() for word in text.split(",")]
    ids = []
    for word in filter(None, words):
        if word.casefold() in known:
            ids.append(known[word.casefold()])
        elif dimensions:
            guess = closest(word, known, cutoff=0.6)
            choices = ", ".join(each.id for each in dimensions)
            fix = f'Did you mean "{known[guess]}"?' if guess else f"Use one of: {choices}."
            reader.error(node, f'Unknown dimension "{clipped(word)}".', fix)
            ids.append(known[guess] if guess else word)
    return ids
