"""What a file is. Its content decides, and its name only where the content leaves doubt.

A new document format is a module in `formats/` with a function from `Identified` to `Document`,
and a line in `FORMATS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING

from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import iana_name

from grader.files import limits
from grader.files.archives import open_zip
from grader.files.decoding import OLD_ENCODING, WESTERN, Decoded, Dialect, decoded
from grader.files.limits import DAMAGED, PASSWORD, Unreadable

if TYPE_CHECKING:
    from grader.files.package import Package

_CHARSET = re.compile(
    rb"<meta[^>]{0,200}charset=[\"']?+(?!utf|iso-8859-1\b|us-)([\w-]{1,30})", re.IGNORECASE
)

Test = Callable[["Identified"], object]

PAGES = "It is an Apple Pages file. In Pages, choose File > Export To > Word or PDF."
_SAVE_AS = "Ask for the essay as a Word (.docx) or PDF file."
_OLD_WORD = "It is in the old Word format (.doc). Open it in Word and save it as .docx or PDF."
_GOOGLE = "It is only a link to a Google Doc. Open it, and choose File > Download > Word (.docx)."
_LINK = "It is only a link. Follow it, download the essay, and grade that file."
_NO_DOCUMENT = f"It is slides, a spreadsheet or an archive, not a document. {_SAVE_AS}"

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|mif|avif)"
_PDF = re.compile(rb"\A%PDF|%PDF-\d\.\d\s*[\r\n%]")
_PAGE = re.compile(r"\s*<(\?xml[^>]*>\s*<)?(!doctype html|html|head|body|meta)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"\s*<(!--|p|div|h[1-6]|span)[ >].*</\w+>\s*\Z", re.IGNORECASE | re.DOTALL)
_DATA = re.compile(r"\s*(<\?xml|MIME-Version:|\{\s*\"[^\"]*\"\s*:)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_PART_OF_A_DOCUMENT = re.compile(
    r"\[Content_Types\]\.xml|word/document\.xml|mimetype|content\.xml|Index/.*\.iwa"
)
_BINARY_SUFFIXES = (".docx", ".odt", ".pdf", ".doc", ".pages")
_SAMPLE = 8192
_WORDS_OF_AN_ERROR = 20


class Identified:
    """A file's bytes, and the ways of looking into them. Each is worked out when first needed."""

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data = data
        self.suffix = PurePosixPath(name).suffix.lower()

    @cached_property
    def format(self) -> "Format":
        try:
            with limits.unreadable_on_error():
                return next(each for each in FORMATS if each.matches(self))
        except Unreadable as error:  # a ZIP that does not open
            return Format("archive", lambda file: True, refusal=str(error))

    @property
    def kind(self) -> str:
        return self.format.kind

    @cached_property
    def package(self) -> "Package":
        """The parts of a file that is a ZIP."""
        from grader.files.package import Package

        return Package(self.data)

    @cached_property
    def decoded(self) -> Decoded | None:
        """A web page may name its own code page."""
        named = _CHARSET.search(self.data, 0, 4096)
        own = iana_name(named[1].decode(), strict=False) if named else ""
        return decoded(self.data, (own,) if own in IANA_SUPPORTED else WESTERN)

    @property
    def text(self) -> str:
        return self._readable.text

    @cached_property
    def dialect(self) -> Dialect:
        return Dialect.of(self.data, self._readable)

    @property
    def _readable(self) -> Decoded:
        if self.decoded is None:
            raise Unreadable(OLD_ENCODING)
        return self.decoded


@dataclass(frozen=True)
class Format:
    kind: str
    matches: Test
    reader: str = ""  # "module.function" in formats/, which is imported when it is first needed
    refusal: str = ""  # why a file of this kind is no essay, and the cure
    is_text: bool = False  # so it may also be a sheet


def _starts(pattern: bytes) -> Test:
    return lambda file: re.match(pattern, file.data, re.DOTALL)


def _named(*suffixes: str) -> Test:
    return lambda file: file.suffix in suffixes


def _holds(file: Identified, part: str, words: bytes = b"") -> bool:
    if not (file.data.startswith(_ZIP) and part in file.package):
        return False
    return not words or words in file.package.read(part)


def _is_locked(file: Identified) -> bool:
    if file.data.startswith(_OLD_OFFICE):  # Word wraps a protected .docx in the old container
        return "EncryptedPackage".encode("utf-16-le") in file.data
    sealed = _holds(file, "META-INF/manifest.xml", b"encryption-data")
    return sealed or _holds(file, "encrypted-package")


def _is_opendocument(file: Identified) -> bool:
    is_text = not _holds(file, "mimetype") or _holds(file, "mimetype", b"opendocument.text")
    return _holds(file, "content.xml") and is_text


def _is_pages(file: Identified) -> bool:
    return file.data.startswith(_ZIP) and any(n.endswith(".iwa") for n in file.package.names())


def _is_word(file: Identified) -> bool:
    main = file.data.startswith(_ZIP) and file.package.main_part
    return bool(main and not main.startswith(("xl/", "ppt/")))


def _is_binary(file: Identified) -> bool:
    sample = file.text[:_SAMPLE] if file.decoded else file.data[:_SAMPLE].decode("latin-1")
    return len(_CONTROL.findall(sample)) > max(3, len(sample) / 50)


def _is_damaged(file: Identified) -> bool:
    return file.suffix in (".docx", ".odt", ".pdf", ".rtf", ".txt", ".zip") and _is_binary(file)


def _is_markdown(file: Identified) -> bool:
    return file.suffix in (".md", ".markdown") and not _PAGE.match(file.text)


def _is_html(file: Identified) -> object:
    is_named = file.suffix in (".html", ".htm", ".xhtml") and re.search("</?[a-zA-Z]", file.text)
    return is_named or _PAGE.match(file.text) or _FRAGMENT.match(file.text)


def _is_google_link(file: Identified) -> object:
    return _DATA.match(file.text) and '"doc_id"' in file.text[:_SAMPLE]


def _is_error_message(file: Identified) -> bool:
    """From a server, saved in the file's place."""
    words = len(file.text.split(None, _WORDS_OF_AN_ERROR))
    return file.suffix in _BINARY_SUFFIXES and 0 < words < _WORDS_OF_AN_ERROR


# The first that matches is the file's.
FORMATS = (
    Format("locked", _is_locked, refusal=PASSWORD),
    Format("opendocument", _is_opendocument, "opendocument.read_opendocument"),
    Format("pages", _is_pages, refusal=PAGES),
    Format("word", _is_word, "word.read_word"),
    Format("workbook", lambda file: _holds(file, "xl/workbook.xml"), refusal=_NO_DOCUMENT),
    Format("archive", lambda file: file.data.startswith(_ZIP), refusal=_NO_DOCUMENT),
    Format("pdf", lambda file: _PDF.search(file.data, 0, 1024)),  # read by a PdfReader
    Format("rtf", _starts(rb"(\xef\xbb\xbf)?\s*\{\\rtf"), "richtext.read_rtf"),
    Format("old_office", _starts(_OLD_OFFICE), refusal=_OLD_WORD),
    Format("picture", _starts(_PICTURE)),  # read as a scan
    Format("link", _named(".gdoc"), refusal=_GOOGLE),
    Format("link", _named(".url", ".webloc", ".lnk"), refusal=_LINK),
    Format("binary", _is_damaged, refusal=DAMAGED),
    Format("binary", _is_binary, refusal=f"It is not a document that can be read. {_SAVE_AS}"),
    Format("old_encoding", lambda file: not file.decoded, refusal=OLD_ENCODING),
    Format("markdown", _is_markdown, "web.read_markdown", is_text=True),
    Format("html", _is_html, "web.read_page", is_text=True),
    Format("link", _is_google_link, refusal=_GOOGLE, is_text=True),
    Format(
        "data",
        lambda file: _DATA.match(file.text),
        refusal=f"It holds data, not prose. {_SAVE_AS}",
        is_text=True,
    ),
    Format("text", _is_error_message, refusal=DAMAGED, is_text=True),
    Format("text", lambda file: True, "plain.read_text", is_text=True),
)


def identify(data: bytes, name: str = "") -> Identified:
    """The file's `kind`; and if it is text, its `text` and `dialect`."""
    return Identified(data, name)


def is_archive(stream: IO[bytes]) -> bool:
    """A ZIP of files, which may be too large to hold in memory. Documents are ZIPs too."""
    return not any(map(_PART_OF_A_DOCUMENT.fullmatch, open_zip(stream).namelist()))
