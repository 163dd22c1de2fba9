"""Reading text, numbers, lists and keys out of YAML nodes, noting each problem on the way."""

import re
from collections.abc import Collection
from pathlib import Path

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from grader.files.disk import inside
from grader.rubric.problems import Problems, closest, quoted
from grader.text.display import clipped, one_line, printable
from grader.text.numbers import parse_number

Fields = dict[str, Node]

# Words that are not misspellings, but that a teacher may reach for.
_OTHER_WORDS = {
    "title": ("name",),
    "topic": ("prompt", "assignment", "description", "task"),
    "out_of": ("total", "max", "max_score", "points", "total_points"),
    "dimensions": ("rubric", "categories", "traits"),
    "name": ("title", "label", "criterion"),
    "weight": ("points", "percent", "marks"),
    "levels": ("ratings", "scale", "scores", "bands"),
    "scale": ("curve",),
    "bands": ("grades", "letters"),
    "words": ("word_limit", "word_count", "length"),
    "late_penalty": ("penalty", "late"),
    "text": ("question",),
}


def line_of(node: Node) -> int:
    return int(node.start_mark.line)


def is_blank(node: Node | None) -> bool:
    if isinstance(node, ScalarNode):
        return not node.value.strip() or (not node.style and node.value in ("~", "null"))
    return node is None or not node.value


def written(node: Node | None) -> str:
    """A single value as it was typed; nothing for a list or a set of keys."""
    return node.value.strip() if isinstance(node, ScalarNode) and not is_blank(node) else ""


def plain_key(text: str) -> str:
    """Out of, out-of, outOf and OUT_OF are all one key."""
    return re.sub(r"[\s_-]", "", text).casefold()


def items(node: Node | None) -> list[Node]:
    """A list's entries. One entry may be written without the dash."""
    entries = node.value if isinstance(node, SequenceNode) else [node]
    return [entry for entry in entries if entry is not None and not is_blank(entry)]


def has_key(node: Node, keys: Collection[str]) -> bool:
    wanted = {plain_key(key) for key in keys}
    return isinstance(node, MappingNode) and any(
        plain_key(written(key)) in wanted for key, _ in node.value
    )


class Reader:
    def __init__(self, problems: Problems, within: Path | None = None) -> None:
        self.problems, self.within = problems, within

    def named(self, path: Path) -> Path:
        """A file that the rubric names."""
        return inside(self.within, path) if self.within else path

    def error(self, node: Node, message: str, fix: str) -> None:
        self.problems.error(line_of(node), message, fix)

    def warn(self, node: Node, message: str, fix: str) -> None:
        self.problems.warn(line_of(node), message, fix)

    def pairs(self, node: MappingNode) -> list[tuple[Node, Node]]:
        """Keys and values in order, with those merged in by `<<: *name`. Repeats are errors."""
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            name = one_line(written(key).casefold())
            if name == "<<" and all(isinstance(each, MappingNode) for each in items(value)):
                for other in reversed(items(value)):
                    assert isinstance(other, MappingNode)
                    merged |= {written(pair[0]).casefold(): pair for pair in self.pairs(other)}
            elif name in own:
                self._repeated(key, own[name][0])
            else:
                own[name] = key, value
        return list((merged | own).values())

    def fields(self, node: Node, keys: Collection[str], what: str) -> Fields:
        """The values under known keys. A misspelt key is reported, then read as it was meant."""
        if not isinstance(node, MappingNode):
            example = f"{next(iter(keys))}: ..."
            self.error(node, f"This should be {what}.", f'Write lines such as "{example}".')
            return {}
        known = {plain_key(key): key for key in keys}
        found: Fields = {}
        first: Fields = {}
        for key, value in self.pairs(node):
            name = known.get(plain_key(written(key)))
            if name is None:
                if guess := self._unknown(key, keys, what):
                    found.setdefault(guess, value)
            elif name in first:
                self._repeated(key, first[name])
            else:
                first[name], found[name] = key, value
        return found

    def text(self, node: Node | None) -> str:
        """Text on one line, however it was wrapped in the file."""
        return one_line(self.paragraphs(node))

    def paragraphs(self, node: Node | None) -> str:
        if isinstance(node, ScalarNode):
            self._check_for_cut(node)
            self._check_for_joins(node)
            return printable(written(node))
        if node is None or is_blank(node):
            return ""
        return self.misread_text(node)

    def texts(self, node: Node | None) -> tuple[str, ...]:
        entries = node.value if isinstance(node, SequenceNode) else [node]
        return tuple(filter(None, map(self.text, entries)))

    def misread_text(self, node: Node) -> str:
        """Report text that YAML took for keys or a list, and give what was probably meant."""
        if isinstance(node, MappingNode) and (not node.flow_style or written(node.value[0][1])):
            key, value = node.value[0]
            text = f"{written(key)}: {written(value)}".strip()
            self.error(node, "Text with a colon in it needs quotes.", f"Write: {quoted(text)}")
            return text
        fix = "Write it as one sentence, in quotes if it starts with [, { or a dash."
        self.error(node, "This should be one piece of text, not a list.", fix)
        return f"(line {line_of(node) + 1})"

    def number(self, node: Node, what: str, example: str) -> float | None:
        """A finite number, zero or more."""
        value = parse_number(written(node))
        fix = f"Write a number such as {example}."
        if value is None:
            shown = f', not "{clipped(written(node))}"' if written(node) else ""
            self.error(node, f"{what} must be a finite number{shown}.", fix)
        elif value < 0:
            self.error(node, f"{what} cannot be negative.", fix)
            return None
        return value

    def _repeated(self, key: Node, first: Node) -> None:
        message = f'Duplicate key: "{written(key)}" is already on line {line_of(first) + 1}.'
        self.error(key, message, "Keep one of them, or add a dash if a new entry starts here.")

    def _unknown(self, key: Node, keys: Collection[str], what: str) -> str | None:
        word = written(key)
        synonyms = (each for each in keys if word.casefold() in _OTHER_WORDS.get(each, ()))
        guess = next(synonyms, None) or closest(word, keys)
        fix = (
            f'Did you mean "{guess}"?' if guess else f"Check its indent, or use: {', '.join(keys)}."
        )
        self.error(key, f'"{clipped(word)}" is not a key of {what}.', fix)
        return guess

    def _check_for_joins(self, node: ScalarNode) -> None:
        """List entries with a stray indent, or with no dashes, run together as one text."""
        if node.style:
            return
        for line in range(line_of(node) + 1, node.end_mark.line + 1):
            above, own = (each.strip() for each in self.problems.lines[line - 1 : line + 1])
            if own.startswith("-") or (above.endswith("?") and own.endswith("?")):
                fix = 'If it is an entry of its own, start it with "- ", in line with the others.'
                self.problems.warn(line, "This line is read as part of the one above.", fix)

    def _check_for_cut(self, node: ScalarNode) -> None:
        """Text like "Uses source #2" loses its end. A remark set well apart is a real comment."""
        if node.style:
            return
        line = int(node.end_mark.line)
        rest = self.problems.lines[line][node.end_mark.column :].rstrip()
        mid_sentence = bool(node.value) and node.value[-1] not in ".?!"
        if re.match(r"\s+#[^\s#]", rest) or (mid_sentence and rest.startswith(" # ")):
            whole = quoted((node.value + rest).strip())
            message = 'The text is cut off at " #", which starts a comment.'
            self.problems.warn(line, message, f"To keep all of it, write: {whole}")
