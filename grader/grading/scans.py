"""Which of a run's scans are to be read, and by what."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.util import find_spec

from grader.domain.essay import Essay
from grader.domain.grade import Usage
from grader.domain.setup import Setup
from grader.errors import GraderError
from grader.grading.settings import Settings
from grader.intake import Intake
from grader.intake.scans import Scan
from grader.models.spec import check_base_url, parse_spec

OCR = "OCR"
_PAGE_READ, _PAGE_WRITTEN = 2000, 400  # tokens, in the usual case


@dataclass(frozen=True)
class Transcription:
    reader: str = ""  # OCR or a model's spec
    base_url: str | None = None
    scans: Mapping[str, tuple[Essay, Scan]] = field(default_factory=dict)  # unread, by essay id

    @property
    def calls_a_model(self) -> bool:
        return bool(self.scans) and self.reader != OCR

    @property
    def pages(self) -> int:
        return sum(scan.pages for _, scan in self.scans.values())

    def estimate(self) -> Usage:
        from grader.models.prices import cost

        read, written = _PAGE_READ * self.pages, _PAGE_WRITTEN * self.pages
        price = cost(parse_spec(self.reader), self.base_url, read, written)
        return Usage(self.pages, read, written, cost=price)


def plan_transcription(
    intake: Intake,
    known: Sequence[Essay],
    settings: Settings,
    setup: Setup,
) -> tuple[list[Essay], Transcription]:
    """A scan that was read before keeps its text, until another model is asked to read it."""
    asked, scans = _vision_model(settings.transcribe_model), intake.scans
    reader = asked or (OCR if scans and find_spec("rapidocr") else "")
    earlier = {(each.id, each.file_digest): each for each in known if each.transcriber}
    settled, unread = [], {}
    for essay in intake.essays:
        before = earlier.get((essay.id, essay.file_digest)) if essay.id in scans else None
        settled.append(_as_read_before(essay, before) if before else essay)
        if essay.id in scans and reader and not (before and asked in ("", before.transcriber)):
            unread[essay.id] = (essay, scans[essay.id])
    return settled, Transcription(reader, _server(asked, settings, setup), unread)


def _as_read_before(essay: Essay, before: Essay) -> Essay:
    return replace(before.as_late_as(essay), source=essay.source, answers={})


def _vision_model(text: str | None) -> str:
    if text is None:
        return ""
    spec = parse_spec(text)
    if spec.provider in ("builtin", "local"):
        raise GraderError(
            f"{text} cannot read pictures. Give --transcribe-model a hosted or Ollama vision "
            "model, such as openai:NAME or ollama:qwen2.5vl."
        )
    return str(spec)


def _server(model: str, settings: Settings, setup: Setup) -> str | None:
    """Pictures go to the school's own server wherever the essays for that provider do."""
    if not model:
        return None
    if settings.base_url is not None:
        return check_base_url(settings.base_url) if settings.base_url else None
    providers = {parse_spec(spec).provider for spec in setup.models.values()}
    if setup.base_url and parse_spec(model).provider in providers:
        return setup.base_url
    from_environment = os.environ.get("GRADER_BASE_URL")
    return check_base_url(from_environment, "GRADER_BASE_URL") if from_environment else None
