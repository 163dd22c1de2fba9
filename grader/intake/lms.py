"""Who handed a file in, as the names in an LMS's download tell it."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from grader.intake.essays import Writer

Kind = Literal["upload", "typed", "link", "receipt"]

_CANVAS = re.compile(
    r"(?:(?P<name>[^\W\d]\w*?)_)??(?P<late>(?:LATE|late)_)?(?:anon_(?P<anon>[A-Za-z0-9]{5})|(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<kind>text|link)\.html)"
)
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


def recognise(parts: tuple[str, ...]) -> Label | None:
    """The outermost part of the path that an LMS named decides."""
    for place, part in enumerate(parts):
        for pattern in (_moodle, _blackboard, _brightspace, _canvas):
            if label := pattern(part[:400]):
                file = "/".join(filter(None, (label.file, *parts[place + 1 :])))
                return Label(label.writer, file, label.kind, label.attempt, parts[:place])
    return None


def _canvas(part: str) -> Label | None:
    found = _CANVAS.fullmatch(part)
    if not found or not (found["name"] or found["anon"]) or _is_dated(found):
        return None
    name = "" if found["anon"] else found["name"]
    writer = Writer(
        id=found["id"] or f"anon_{found['anon']}",
        lms="canvas",
        late=bool(found["late"]) or found["name"] == "LATE",
        aliases=(found["id"] or "",),
        squashed_name=name,
    )
    kinds: dict[str | None, Kind] = {"text": "typed", "link": "link", None: "upload"}
    return Label(writer, found["file"] or f"{found['kind']}.html", kinds[found["kind"]])


def _is_dated(found: re.Match[str]) -> bool:
    """Neither essay_2026_03_final.docx nor Scan_20260308_211405_1.pdf came from Canvas."""
    if not (found["attachment"] and found["id"]):
        return False
    stamped = re.fullmatch(
        r"20\d\d[01]\d[0-3]\d_[0-2]\d{5}", f"{found['id']}_{found['attachment']}"
    )
    return bool(stamped) or len(found["attachment"]) < 3 or found["name"] != found["name"].lower()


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
    return Label(writer, found["file"] or "the typed-in text", kind, found["time"])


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
    text = re.sub(r"\r*\n|\r", "\n", text)
    who = _RECEIPT_NAME.fullmatch(text.partition("\n")[0][:300])
    field = _RECEIPT_TEXT.search(text)
    typed = field[1].strip() if field else ""
    if not field and (field := _ANY_RECEIPT_TEXT.search(text[:200_000])):
        # One short line there is the translated form of "There is no student submission text".
        typed = field[1].strip() if "<" in field[1] or len(field[1]) > 200 else ""
    if typed.startswith("There is no student submission text"):
        typed = ""
    return Receipt(who["name"] if who else None, who["username"] if who else None, typed)
