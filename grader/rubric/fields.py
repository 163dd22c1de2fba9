"""Reading text, numbers, lists and keys out of YAML nodes, noting each problem on the way."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, NoReturn, cast

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from grader.errors import GraderError
from grader.files.disk import inside
from grader.text.display import clipped, count, one_line, printable
from grader.text.numbers import parse_number

SHOWN_WIDTH = 160
MAX_PROBLEMS = 200  # past this, the file is something other than a rubric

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


class _Problem(NamedTuple):
    line: int  # from 0, as PyYAML counts
    text: str
    fatal: bool


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    spelt = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold(), spelt, n=1, cutoff=cutoff)
    return spelt[matches[0]] if matches else None


def quoted(text: str) -> str:
    """The text as a teacher would type it in YAML to keep it whole."""
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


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


class NodeReader:
    """One file's problems are collected, so that the teacher sees them all at once."""

    def __init__(self, path: Path, text: str, within: Path | None) -> None:
        self.path, self.lines, self.within = path, text.split("\n"), within
        self._problems: list[_Problem] = []

    def named(self, name: str) -> Path:
        """A file that the rubric names, from its own folder."""
        path = self.path.parent / name
        return inside(self.within, path) if self.within else path

    def error(self, at: Node | int, message: str, fix: str) -> None:
        self._note(at, message, fix, fatal=True)
        if len(self._problems) > MAX_PROBLEMS:
            raise GraderError(f"{self.failure()} The rest of it was not checked.")

    def warn(self, at: Node | int, message: str, fix: str) -> None:
        self._note(at, f"warning: {message}", fix, fatal=False)

    def stop(self, at: Node | int, message: str, fix: str) -> NoReturn:
        """For an error past which nothing can be read."""
        self.error(at, message, fix)
        raise self.failure()

    def errors(self) -> int:
        return sum(problem.fatal for problem in self._problems)

    def problems(self) -> list[str]:
        # A block that is reused through an alias is read, and faulted, once for each use.
        return [each.text for each in sorted(dict.fromkeys(self._problems), key=lambda e: e.line)]

    def failure(self) -> GraderError:
        parts, errors = self.problems(), sum(each.fatal for each in set(self._problems))
        if len(parts) > 1:
            parts.append(f"{self.path} has {count(errors, 'problem')} to fix.")
        return GraderError("\n".join(parts))

    def _note(self, at: Node | int, message: str, fix: str, *, fatal: bool) -> None:
        line = min(at if isinstance(at, int) else line_of(at), len(self.lines) - 1)
        text = f"{self.path}:{line + 1}: {message} {clipped(fix, 2000)}"
        if (shown := clipped(self.lines[line].replace("\t", "→"), SHOWN_WIDTH)).strip():
            text += f"\n{line + 1:>5} | {shown}"
        self._problems.append(_Problem(line, text, fatal))

    def pairs(self, node: MappingNode) -> list[tuple[Node, Node]]:
        """Keys and values in order, with those merged in by `<<: *name`. Repeats are errors."""
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            name = one_line(written(key).casefold())
            if name == "<<" and all(isinstance(each, MappingNode) for each in items(value)):
                for other in reversed(cast(list[MappingNode], items(value))):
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
        """Text that YAML took for keys or a list is reported, and given as it was meant."""
        if isinstance(node, ScalarNode):
            if not node.style:
                self._check_unquoted(node)
            return printable(written(node))
        if node is None or is_blank(node):
            return ""
        if isinstance(node, MappingNode) and (not node.flow_style or written(node.value[0][1])):
            key, value = node.value[0]
            text = f"{written(key)}: {written(value)}".strip()
            self.error(node, "Text with a colon in it needs quotes.", f"Write: {quoted(text)}")
            return text
        fix = "Write it as one sentence, in quotes if it starts with [, { or a dash."
        self.error(node, "This should be one piece of text, not a list.", fix)
        return f"(line {line_of(node) + 1})"

    def texts(self, node: Node | None) -> tuple[str, ...]:
        entries = node.value if isinstance(node, SequenceNode) else [node]
        return tuple(filter(None, map(self.text, entries)))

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

    def above_zero(self, fields: Fields, key: str, example: str) -> float | None:
        if is_blank(fields.get(key)):
            return None
        value = self.number(fields[key], f'"{key}"', example)
        if value == 0:
            self.error(fields[key], f'"{key}" must be more than 0.', f"Write, say, {example}.")
        return value or None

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

    def _check_unquoted(self, node: ScalarNode) -> None:
        """Text like "Uses source #2" loses its end, and entries with a stray indent run on."""
        last = int(node.end_mark.line)
        rest = self.lines[last][node.end_mark.column :].rstrip()
        mid_sentence = bool(node.value) and node.value[-1] not in ".?!"
        if re.match(r"\s+#[^\s#]", rest) or (mid_sentence and rest.startswith(" # ")):
            fix = f"To keep all of it, write: {quoted((node.value + rest).strip())}"
            self.warn(last, 'The text is cut off at " #", which starts a comment.', fix)
        for line in range(line_of(node) + 1, last + 1):
            above, own = (each.strip() for each in self.lines[line - 1 : line + 1])
            if own.startswith("-") or (above.endswith("?") and own.endswith("?")):
                fix = 'If it is an entry of its own, start it with "- ", in line with the others.'
                self.warn(line, "This line is read as part of the one above.", fix)
