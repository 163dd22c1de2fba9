"""How a text file was saved: its encoding and, for a sheet, its dialect."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from charset_normalizer import CharsetMatch, from_bytes

from grader.files import limits
from grader.files.disk import replacing
from grader.files.limits import Unreadable

# Left to choose among every encoding, the library misreads short Western text.
WESTERN = ("cp1252", "mac_roman")
_MARKED = ("utf_8", "utf_16", "utf_32")
_UNMARKED = ("utf_16_le", "utf_16_be")
_SAMPLE_BYTES = 50_000

OLD_ENCODING = "It is in an old encoding that would be read as nonsense. Save it again as UTF-8."

DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', re.IGNORECASE)  # Excel's hint

_SEPARATORS = "\t;,|"  # in a tie, the one less common in prose wins
_QUOTED_CELL = re.compile(r'(?<![^\t;,|\r\n]) *+"(?:[^"]++|"")*+" *+(?![^\t;,|\r\n])')
_QUOTED = "\0"  # stands for a quoted cell, whose own separators must not be counted
_ROWS = 60


@dataclass(frozen=True)
class Decoded:
    text: str  # with its own line ends
    encoding: str
    bom: bool


def decoded(data: bytes, code_pages: tuple[str, ...] = WESTERN) -> Decoded | None:
    """None if the bytes are text in neither Unicode nor one of the code pages."""
    accepted = [*_MARKED, *code_pages, *_UNMARKED]
    matches = from_bytes(
        data,
        cp_isolation=accepted,
        steps=1,
        chunk_size=_SAMPLE_BYTES,
        threshold=math.inf,
        preemptive_behaviour=False,
    )

    def doubt(match: CharsetMatch) -> tuple[bool, float, int]:
        # The library's own order goes by language, and often reads Windows' "café" as "cafÈ".
        place = min(map(accepted.index, match.could_be_from_charset))
        return place > 0, match.chaos, place

    # Bytes do not spell out UTF-8's accents by chance, however odd the text looks.
    likely = [m for m in matches if m.chaos < 1 or (m.encoding == "utf_8" and m.multi_byte_usage)]
    best = min(likely, key=doubt, default=None)
    if best is None:
        return None
    return Decoded(str(best).lstrip("\ufeff").removesuffix("\x1a"), best.encoding, best.bom)


def decode(data: bytes) -> str:
    if found := decoded(data):
        return found.text
    raise Unreadable(OLD_ENCODING)


@dataclass(frozen=True)
class Dialect:
    encoding: str = "utf-8"
    bom: bool = False
    separator: str = ","
    line_end: str = "\r\n"
    quotes_all: bool = False

    @classmethod
    def of(cls, data: bytes, found: Decoded) -> Self:
        sample = _QUOTED_CELL.sub(_QUOTED, found.text[: 4 * limits.MB])
        lines = re.split(r"[\r\n]+", sample, maxsplit=_ROWS)[:_ROWS]
        declared = DECLARED_SEPARATOR.match(found.text)
        separator = declared[1] if declared else _separator(lines)
        header = max(lines, key=lambda line: line.count(separator))
        encoding = found.encoding
        if encoding in ("utf_16", "utf_32"):  # Python would write them in this machine's order
            encoding += "_le" if data.startswith(b"\xff\xfe") else "_be"
        return cls(
            encoding,
            found.bom,
            separator,
            line_end="\r\n" if re.match(r"[^\n]*\r\n", sample) else "\n",
            quotes_all=set(header.strip(separator).split(separator)) == {_QUOTED},
        )

    def write(self, path: Path, rows: Iterable[Sequence[str]]) -> None:
        # Comments are HTML, so a letter that the code page lacks survives as &#8220;.
        with (
            replacing(path) as draft,
            draft.open("w", encoding=self.encoding, errors="xmlcharrefreplace", newline="") as file,
        ):
            file.write("\ufeff" if self.bom else "")
            csv.writer(
                file,
                delimiter=self.separator,
                lineterminator=self.line_end,
                quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
            ).writerows(rows)


def _separator(lines: list[str]) -> str:
    """The one that cuts most of the rows into one and the same number of cells."""

    def fit(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(widths.values(), default=0)

    best = max(_SEPARATORS, key=fit)
    return best if fit(best) else ","
