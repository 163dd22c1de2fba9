"""The XML inside a Word or OpenDocument file."""

import io
import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

from lxml import etree

from grader.files import limits
from grader.files.archives import open_zip, read_entry
from grader.files.limits import DAMAGED, Unreadable, unreadable_on_error

Element: TypeAlias = etree._Element


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = open_zip(io.BytesIO(data))
        self._entries = {
            entry.filename.replace("\\", "/").lower(): entry for entry in self._archive.filelist
        }
        self._size = self._tags = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    def names(self) -> list[str]:
        return list(self._entries)

    def read(self, name: str) -> bytes:
        if name not in self:
            raise Unreadable(DAMAGED)
        entry = self._entries[name.lower()]
        self._size += entry.file_size
        limits.check_markup_size(self._size)
        return read_entry(self._archive, entry)

    def picture(self, name: str) -> bytes:
        """It does not count towards the limit on markup."""
        return read_entry(self._archive, self._entries[name.lower()])

    def xml(self, name: str) -> Element:
        data = self.read(name)
        self._tags += data.count(b"<") - data.count(b"</")
        limits.check_markup_size(self._size, self._tags)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        with unreadable_on_error():
            root = etree.fromstring(data, parser)
        if next(root.iter(etree.Entity), None) is not None:
            raise Unreadable(
                "It uses XML entities, which no word processor writes and which are never "
                "followed. Ask the student to save it again."
            )
        return root

    @cached_property
    def main_part(self) -> str | None:
        """Of an Office file. Usually word/document.xml; Word on the web writes document2.xml."""
        named = [name for _, kind, name in self.links("") if kind == "officeDocument"]
        return next((name for name in [*named, "word/document.xml"] if name in self), None)

    def links(self, part: str) -> list[tuple[str, str, str]]:
        """The id, kind and name of each part that this one links to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return [
            (
                link.get("Id", ""),
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in (self.xml(listing) if listing in self else ())
            if link.get("TargetMode") != "External"
        ]


# Names are compared without their namespace, which differs between versions of each format.


def tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    if element is None:
        return {}
    return {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def below(element: Element, name: str) -> Iterator[Element]:
    return element.iter(f"{{*}}{name}")


def has(element: Element, *names: str) -> bool:
    return any(next(below(element, name), None) is not None for name in names)


def amount(text: str | None, otherwise: float = 0) -> float:
    try:
        return float(text or "")
    except ValueError:
        return otherwise
