"""Who handed a file in, as the names in an LMS's download tell it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePath
from typing import Literal

from grader.intake.essays import Writer
from grader.intake.walking import File

Kind = Literal["upload", "typed", "link", "receipt"]

_CANVAS = re.compile(
    r"(?:(?P<name>[^\W\d]\w*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?:anon_(?P<anon>[A-Za-z0-9]+)|(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<kind>text|link)\.html)"
)
# Dates and times, as in essay_2026_03_final.docx and Scan_20260308_211405_1.pdf.
_NOT_IDS = re.compile(r"(20\d\d|\d\d?)_\d\d?|\d\d?_20[23]\d|20\d\d[01]\d[0-3]\d_[0-2]\d{5}")
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<prefix>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?)(?: -)* - (?P<time>[^-]*\d{4}[^-]*?\d{3,4}(?:\s?[AP]M)?)"
    r"(?: - (?P<file>.+))?"
)
_BRIGHTSPACE_TIME = re.compile(r"(.+?),? (\d{1,2})(\d\d)\s?([AP]M)?")
_RECEIPT_NAME = re.compile(r"[^:\n]{1,20}: *(?P<name>.*?) *\((?P<username>[^()\n]+)\)\s*")
_RECEIPT_TEXT = re.compile(r"\nSubmission Field: *\n(.*)\nComments: *\n", re.DOTALL)
# In another language the labels differ, but the sections keep their order.
_ANY_RECEIPT_TEXT = re.compile(r"\n\n[^\n:]{1,40}: *\n(.*?)\n\n[^\n:]{1,40}: *\n", re.DOTALL)


@dataclass(frozen=True)
class Label:
    writer: Writer
    file: str  # the name that the student gave it
    kind: Kind = "upload"
    attempt: str = ""  # sorts in time order; empty where the download holds one attempt
    folder: tuple[str, ...] = ()  # of the download, as two downloads may use the same ids


@dataclass(frozen=True)
class Receipt:
    name: str | None
    username: str | None
    typed: str


def recognise(files: list[File]) -> list[Label | None]:
    """A label for each file that an LMS named."""
    labels = [_label(file) for file in files]
    # Canvas gives each upload a number of its own, so hw_101_7_ann and hw_101_7_bob are not its.
    uploads = [_upload(file, label) for file, label in zip(files, labels, strict=True)]
    stems: dict[str, set[str]] = defaultdict(set)
    for file, upload in zip(files, uploads, strict=True):
        if upload:
            stems[upload].add(file.name.removesuffix(file.suffix))
    return [
        None if upload and len(stems[upload]) > 1 else label
        for label, upload in zip(labels, uploads, strict=True)
    ]


def _upload(file: File, label: Label | None) -> str | None:
    if label and label.writer.lms == "canvas" and label.kind == "upload" and "/" not in label.file:
        start = file.source.removesuffix(label.file)
        # Nor are eng_101_01_ann and eng_101_02_bob, or Essay_101_5501_Ann and Essay_101_5502_Bob.
        name = label.writer.squashed_name
        doubtful = name != name.lower() or re.search(r"_\d\d?_(\d+_)?$", start)
        return re.sub(r"\d+_$", "", start) if doubtful else start
    return None


def _label(file: File) -> Label | None:
    """The outermost part of the path that an LMS named decides; it may be the folder given."""
    path = PurePath(file.source).parts
    given = max(0, len(path) - len(file.parts) - 1)
    for place in range(given, len(path)):
        part, rest = path[place][:400], path[place + 1 :]
        label = _moodle(part) or _blackboard(part) or _brightspace(part)
        if not rest or (place > given and _may_be_upload(part, rest)):
            label = label or _canvas(part)
        if label:
            name = "/".join(filter(None, (label.file, *rest)))
            return replace(label, file=name, folder=path[:place])
    return None


def _may_be_upload(folder: str, rest: tuple[str, ...]) -> bool:
    """A student may upload a ZIP to Canvas, but eng_101_2026_fall.zip holds a whole class."""
    is_dated = re.search(r"_20\d\d_", folder)
    return folder.lower().endswith(".zip") and not is_dated and not _canvas(rest[-1][:400])


def _canvas(part: str) -> Label | None:
    found = _CANVAS.fullmatch(part)
    if not found or not (found["name"] or found["anon"]):
        return None
    if _NOT_IDS.fullmatch(f"{found['id']}_{found['attachment']}"):
        return None
    writer = Writer(
        id=found["id"] or f"anon_{found['anon']}",
        lms="canvas",
        late=bool(found["late"]),
        aliases=(found["id"] or "",),
        squashed_name=found["name"] or "",
    )
    kinds: dict[str | None, Kind] = {"text": "typed", "link": "link", None: "upload"}
    return Label(writer, found["file"] or f"{found['kind']}.html", kinds[found["kind"]])


def _moodle(part: str) -> Label | None:
    found = _MOODLE.fullmatch(part)
    if not found:
        return None
    name = None if found["name"] == "Participant" else found["name"]
    writer = Writer(found["id"] or found["name"], name, lms="moodle")
    return Label(writer, found["file"], "typed" if found["plugin"] == "onlinetext" else "upload")


def _blackboard(part: str) -> Label | None:
    found = _BLACKBOARD.fullmatch(part)
    if not found:
        return None
    # The title and the user name may both hold underscores. The receipt settles where they part.
    writer = Writer(found["prefix"], lms="blackboard")
    kind: Kind = "receipt" if found["receipt"] else "upload"
    return Label(writer, found["file"] or "", kind, found["time"])


def _brightspace(part: str) -> Label | None:
    found = _BRIGHTSPACE.fullmatch(part)
    if not found:
        return None
    numbers = tuple(re.findall(r"\S*\d\S*", found["name"]))  # some sites add the student number
    name = re.sub(r"\S*\d\S*", "", found["name"]).strip(" -") or None
    aliases = (found["id"], *(number.strip("()") for number in numbers))
    writer = Writer(found["id"], name, lms="brightspace", aliases=aliases)
    return Label(writer, found["file"] or "", attempt=_brightspace_time(found["time"]))


def _brightspace_time(text: str) -> str:
    """Empty if the date cannot be read; the attempts then count as one."""
    found = _BRIGHTSPACE_TIME.fullmatch(text)
    for order in ("%b %d %Y", "%d %b %Y", "%B %d %Y", "%d %B %Y") if found else ():
        assert found
        try:
            day = datetime.strptime(re.sub(r"[,.]|(?<=Sep)t\b", "", found[1]), order)
        except ValueError:
            continue
        hour = int(found[2]) % 12 + 12 * (found[4] == "PM") if found[4] else int(found[2])
        return f"{day:%Y-%m-%d}-{hour:02}-{found[3]}"
    return ""


def read_receipt(text: str) -> Receipt:
    text = re.sub(r"\r{0,2}\n|\r", "\n", text)
    who = _RECEIPT_NAME.fullmatch(text.partition("\n")[0][:300])
    field = _RECEIPT_TEXT.search(text)
    typed = field[1].strip() if field else ""
    if not field and (field := _ANY_RECEIPT_TEXT.search(text[:200_000])):
        # One short line there is the translated form of "There is no student submission text".
        typed = field[1].strip() if "<" in field[1] or len(field[1]) > 200 else ""
    if typed.startswith("There is no student submission text"):
        typed = ""
    return Receipt(who["name"] if who else None, who["username"] if who else None, typed)
