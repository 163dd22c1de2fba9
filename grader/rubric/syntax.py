"""Text to YAML nodes, which keep every word as written and know their lines.

PyYAML stops at the first slip. To report them all, each one is noted, mended in a copy of the
text, and the copy is read again. A mended copy only finds more problems; it never grades.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import Node

from grader.rubric.fields import NodeReader, quoted

MAX_LINES = 5_000
MAX_VALUES = 10_000
MAX_DEPTH = 20
MAX_EXPANDED_CHARACTERS = 1_000_000
REREADING_BUDGET = 1_500_000  # characters, so that a long file full of slips still ends quickly

_KEY_AND_VALUE = re.compile(r"( *(?:- +)?[^\s\"'\[{#-][^:]*: +)(\S.*)")
_ITEM = re.compile(r"( *- +)(\S.*)")
_NO_SPACE_AFTER_KEY = re.compile(r"( *(?:- +)?(?:[A-Za-z_]+|\d+(?=:\D)):)([^\s/].*)")
_NO_SPACE_AFTER_DASH = re.compile(r"( *-)([^\s\d-].*)")
_WELL_QUOTED = re.compile(r"""("([^"\\]|\\["\\n])*"|'([^']|'')*'|\[[^\[\]?#]*\]|\{.*\})( +#.*)?""")
_PLAIN_TAGS = (None, "!", "tag:yaml.org,2002:str")


class _TooLarge(yaml.MarkedYAMLError):
    pass


class _Composer(yaml.BaseLoader):
    """Counts what each alias stands for, so a file that multiplies itself is never expanded."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.depth = self.values = self.characters = 0
        self.sizes: dict[str, tuple[int, int]] = {}
        self.unused_anchors: dict[str, int] = {}

    def compose_node(self, parent: Node | None, index: Any) -> Node:
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        if getattr(event, "tag", None) not in _PLAIN_TAGS:
            raise yaml.MarkedYAMLError(problem="text starts with !", problem_mark=event.start_mark)
        before = self.values, self.characters
        self._count(event)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.sizes[event.anchor] = self.values - before[0], self.characters - before[1]
            if isinstance(node, yaml.ScalarNode):
                self.unused_anchors[event.anchor] = node.start_mark.line
        return node

    def get_single_node(self) -> Node | None:
        try:
            return super().get_single_node()
        except (ValueError, OverflowError) as error:  # PyYAML lets "\U99999999" through to chr()
            mark = self.get_mark()
            raise yaml.MarkedYAMLError(problem="a bad escape", problem_mark=mark) from error

    def _count(self, event: Any) -> None:
        values, characters = 1, len(getattr(event, "value", ""))
        if isinstance(event, yaml.AliasEvent) and event.anchor in self.anchors:
            # An anchor with no size yet is still open: the alias is inside what it names.
            values, characters = self.sizes.get(str(event.anchor), (MAX_VALUES, 0))
            self.unused_anchors.pop(str(event.anchor), None)
        self.values += values
        self.characters += characters
        too_large = self.values > MAX_VALUES or self.characters > MAX_EXPANDED_CHARACTERS
        if too_large or self.depth > MAX_DEPTH:
            raise _TooLarge(problem_mark=event.start_mark)


class _Mender:
    def __init__(self, reader: NodeReader) -> None:
        self.reader = reader
        self.lines = [_tidied(line) for line in reader.lines]
        self.budget = REREADING_BUDGET

    def compose(self) -> Node | None:
        while True:
            composer = self._composer(self.lines)
            try:
                root = composer.get_single_node()
            except yaml.MarkedYAMLError as error:
                self._mend(error)
                continue
            for anchor, line in composer.unused_anchors.items():
                message = f"YAML takes &{anchor} for a label, and leaves it out of the text."
                self.reader.warn(line, message, "To keep it, put the text in quotes.")
            return root

    def _composer(self, lines: list[str]) -> _Composer:
        text = "\n".join(lines)
        self.budget -= len(text)
        return _Composer(text)

    def _reach(self, lines: list[str]) -> int:
        """The line at which this text stops making sense."""
        try:
            self._composer(lines).get_single_node()
        except yaml.MarkedYAMLError as error:
            return _line(error)
        return len(lines)

    def _mend(self, error: yaml.MarkedYAMLError) -> None:
        line = _line(error)
        if isinstance(error, _TooLarge):
            message = "This is too large or too deeply nested for a rubric."
            self.reader.stop(line, message, "Remove aliases (*name) that repeat other aliases.")
        if "single document" in str(error.context):
            self.reader.stop(
                line, "A second document starts here.", "Keep one rubric in each file."
            )
        if "'\\t'" in str(error.problem):
            self._mend_tabs(line)
            return
        for suspect in self._suspects(line):
            for mended, message, fix in _rewrites(self.lines, suspect):
                trial = [*self.lines[:suspect], mended, *self.lines[suspect + 1 :]]
                if self.budget > 0 and self._reach(trial) > line:
                    self.reader.error(suspect, message, fix)
                    self.lines = trial
                    return
        if "simple key" in str(error.context) and error.context_mark:
            fix = "Add the colon after its key, or indent it if it continues the line above."
            self.reader.stop(error.context_mark.line, "This line has no key and colon.", fix)
        message = f"This is not valid YAML ({error.problem}), so the rest was not checked."
        self.reader.stop(
            line, message, "Check the indents and quotation marks here and just above."
        )

    def _suspects(self, line: int) -> list[int]:
        """A slip is often noticed late: on the next line, or where an open quote ends."""
        line = min(line, len(self.lines) - 1)
        earlier = [number for number in range(line) if _says_something(self.lines[number])]
        unclosed = [number for number in earlier if _is_unclosed(self.lines[number])]
        return list(dict.fromkeys([*unclosed[-1:], line, *earlier[-1:]]))

    def _mend_tabs(self, line: int) -> None:
        later = range(line + 1, len(self.lines))
        tabbed = [line, *(number for number in later if self.lines[number].lstrip(" ")[:1] == "\t")]
        fix = "Use spaces instead, lined up with the lines around it."
        for number in tabbed:
            self.reader.error(number, "YAML does not allow a tab (→) here.", fix)
        trials = [_without_tabs(self.lines, tabbed, width) for width in (None, 2, 4, 8)]
        if len(tabbed) > 1:
            trials.append(trials.pop(0))
        self.lines = max(trials, key=self._reach)
        if self.budget <= 0:
            raise self.reader.failure()


def compose(reader: NodeReader) -> Node | None:
    """The file's tree, or None if it is empty. Raises when a slip cannot be read past."""
    if len(reader.lines) > MAX_LINES:
        message = f"At over {MAX_LINES:,} lines, this is too large for a rubric."
        reader.stop(0, message, "Check that it is the right file.")
    return _Mender(reader).compose()


def _line(error: yaml.MarkedYAMLError) -> int:
    return error.problem_mark.line if error.problem_mark else 0


def _tidied(line: str) -> str:
    """Without what pasting leaves behind: a code fence, bullets, odd spaces and trailing tabs."""
    if re.fullmatch(r"```\w*\s*", line):
        return ""
    line = re.sub(r"^([ \xa0]*)[–—•](?=[ \xa0])", r"\1-", line)
    start = re.sub(r"^[ \xa0]*(-\xa0)?", lambda found: found[0].replace("\xa0", " "), line)
    return re.sub(r"^([^:]*:)\xa0", r"\1 ", start).rstrip()


def _says_something(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _is_unclosed(line: str) -> bool:
    found = _KEY_AND_VALUE.fullmatch(line) or _ITEM.fullmatch(line)
    closer = {'"': '"', "'": "'", "[": "]", "{": "}"}.get(found[2][0]) if found else None
    return bool(found and closer and closer not in found[2][1:])


def _indents_above(lines: list[str], number: int) -> list[int]:
    """The columns at which a line here could start, nearest first."""
    columns: list[int] = []
    for line in filter(_says_something, reversed(lines[max(0, number - 50) : number])):
        for column in len(line) - len(line.lstrip("- ")), len(line) - len(line.lstrip()):
            if not columns and line.endswith(":"):
                columns.append(column + 2)
            if not columns or column < columns[-1]:
                columns.append(column)
        if columns[-1] == 0:
            break
    return columns or [0]


def _without_tabs(lines: list[str], tabbed: list[int], width: int | None) -> list[str]:
    """With no width, a line that starts with a tab is lined up with the one above."""
    mended = list(lines)
    for number in tabbed:
        words = lines[number].lstrip(" \t")
        indent = lines[number].removesuffix(words)
        if width is None and "\t" in indent:
            indent = " " * _indents_above(mended, number)[0]
        mended[number] = indent.expandtabs(width or 1) + words.replace("\t", " ")
    return mended


def _rewrites(lines: list[str], number: int) -> Iterator[tuple[str, str, str]]:
    """What the teacher may have meant by a line: (the mended line, what is wrong, the fix)."""
    line = lines[number]
    for pattern, mark in (_NO_SPACE_AFTER_KEY, "colon"), (_NO_SPACE_AFTER_DASH, "dash"):
        if found := pattern.fullmatch(line):
            mended = f"{found[1]} {found[2]}"
            yield mended, f"The {mark} needs a space after it.", f"Write: {mended.strip()}"
    if (found := _KEY_AND_VALUE.fullmatch(line)) and found[1].lstrip()[0] == "-":
        # In "- Thesis: is it clear: why?" the whole item is the text; "- name: " starts a key.
        found = found if re.fullmatch(r" *- +[a-z_\d]+: +", found[1]) else None
    if found := found or _ITEM.fullmatch(line):
        for value, message in _requoted(found[2]):
            yield found[1] + value, message, f"Write: {found[1].lstrip()}{value}"
    indent = len(line) - len(line.lstrip())
    for column in sorted(_indents_above(lines, number), key=lambda column: abs(column - indent)):
        if column != indent and _says_something(line):
            fix = f"Start it with {column} spaces, not {indent}."
            mended = " " * column + line.lstrip()
            yield mended, "This line is not lined up with its neighbours.", fix


def _requoted(value: str) -> Iterator[tuple[str, str]]:
    if _WELL_QUOTED.fullmatch(value) or re.fullmatch(r"[|>][+-]?", value):
        return
    first = value[0]
    if first in "\"'" and first not in value[1:]:
        yield quoted(value[1:].rstrip("”’")), "This quotation mark is never closed."
    elif first == "[" and "]" not in value:
        yield f"{value}]", "This [ is never closed."
    elif first == "[" and value.endswith("]"):
        items = ", ".join(quoted(item.strip()) for item in value[1:-1].split(","))
        yield f"[{items}]", "Inside [ ], text with punctuation needs quotes."
    elif first in "\"'" and value.endswith(first):
        yield quoted(value[1:-1]), "A quotation mark or backslash inside this text breaks it."
    elif first in "\"'[]{}*&!|>%@`,?" or value.startswith("- "):
        yield quoted(value), f"Text that starts with {first} needs quotes around all of it."
    elif ": " in value or value.endswith(":"):
        yield quoted(value), "Text with a colon in it needs quotes."
