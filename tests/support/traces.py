"""Searching every byte of a folder, through ZIPs."""

import io
import zipfile


def contents(data):
    yield data
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from contents(archive.read(name))


def found(folder, words):
    return {
        (path.name, word)
        for path in folder.rglob("*")
        if path.is_file()
        for data in contents(path.read_bytes())
        for word in words
        if word.lower().encode() in data.lower()
    }
