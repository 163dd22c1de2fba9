"""Reading ZIPs, and the documents that are ZIPs, within the limits. Nothing is written to disk."""

import struct
import threading
import unicodedata
import zipfile
from typing import IO

from grader.files import limits
from grader.files.limits import Unreadable, unreadable_on_error

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = 0x7075
# Python unpacks the other methods without a cap on what one read may produce.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DIRECTORY_BYTES = 400 * limits.ZIP_ENTRIES

_ONE_AT_A_TIME = threading.Lock()  # an archive's entries share its place in the file


class _Guarded:
    """zipfile loads an archive's whole list of entries in one read, so that read is capped."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > _DIRECTORY_BYTES:
            raise too_many_entries()
        return self._stream.read(size)


def too_many_entries() -> Unreadable:
    return Unreadable(
        f"The ZIP holds more than the limit of {limits.ZIP_ENTRIES:,} files. "
        "Download one assignment at a time."
    )


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    with unreadable_on_error():
        archive = zipfile.ZipFile(_Guarded(stream))
    if len(archive.filelist) > limits.ZIP_ENTRIES:
        raise too_many_entries()
    return archive


def open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable("The ZIP is protected by a password. Unpack it, and grade the folder.")
    if entry.compress_type not in _BOUNDED_METHODS:
        raise Unreadable("The ZIP uses an unusual compression. Unpack it, and grade the folder.")
    return archive.open(entry)


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    limits.check_file_size(entry.file_size)
    with unreadable_on_error(), _ONE_AT_A_TIME, open_entry(archive, entry) as stream:
        return limits.read_stream(stream)


def entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and Python then takes them for code page 437."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_NAME:
        try:
            name = (_unicode_path(entry.extra) or name.encode("cp437")).decode("utf-8")
        except UnicodeError:
            name = name.encode("cp437").decode("cp850")  # as Western European Windows writes them
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _unicode_path(extra: bytes) -> bytes | None:
    start = 0
    while start + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, start)
        if kind == _UNICODE_PATH:
            return extra[start + 9 : start + 4 + size]
        start += 4 + size
    return None
