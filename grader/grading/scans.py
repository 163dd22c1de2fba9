"""A run's scans: which are to be read, by what, and reading them. Each page is read only once."""

import asyncio
import hashlib
import json
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from grader.domain.essay import Essay
from grader.domain.grade import Usage
from grader.domain.setup import Setup
from grader.errors import EssayError, GraderError
from grader.files.formats.pdf import PdfReader
from grader.files.limits import Unreadable
from grader.grading.progress import Watcher
from grader.grading.settings import Settings, check_price
from grader.grading.workers import Workers
from grader.intake import Intake
from grader.intake.scans import INSTALL_OCR, Scan, Spool, pages_in, transcribed
from grader.models.prices import cost
from grader.models.spec import check_base_url, parse_spec
from grader.store import Store

if TYPE_CHECKING:
    from grader.files.ocr import Ocr

PageReader = Callable[[bytes, str], Awaitable[str]]  # from a JPEG and its essay's id, to text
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


class Transcriber:
    def __init__(
        self, work: Transcription, settings: Settings, store: Store, watcher: Watcher
    ) -> None:
        self.notes: list[str] = []
        self.usage = Usage()
        self.paused: str | None = None
        self._work, self._settings, self._store, self._watcher = work, settings, store, watcher
        self._spool, self._pdfs = Spool(), PdfReader()
        self._essays: dict[str, Essay] = {}
        self._problems: dict[str, str] = {}
        self._pictures: dict[str, list[Callable[[], bytes]]] = {}

    def read_scans(self, essays: Sequence[Essay]) -> list[Essay]:
        """The same essays, with a text or a problem for each scan."""
        work = self._work
        with Workers(self._settings, self._store) as workers, closing(self._pdfs):
            read, width = self._model(workers) if work.calls_a_model else (self._by_ocr, 1)
            self._watcher.transcribing(0, len(work.scans))
            workers.work_through(work.scans.values(), lambda each: self._read(*each, read), width)
        self.usage, self.paused = workers.budget.spent, workers.paused
        return [self._outcome(essay) for essay in essays]

    def _outcome(self, essay: Essay) -> Essay:
        if essay.id in self._essays or essay.id not in self._work.scans:
            return self._essays.get(essay.id, essay)
        problem = self._problems.get(essay.id, f"It has not been read yet. {self.paused}")
        if not essay.text:
            return replace(essay, problem=problem)
        self.notes.append(f"{essay.id} keeps the text that {essay.transcriber} read. {problem}")
        return essay

    def keep_pictures(self) -> None:
        for essay in self._essays.values():
            for name, picture in zip(essay.pictures, self._pictures[essay.id], strict=True):
                self._store.attach(essay, name, picture())

    def _model(self, workers: Workers) -> tuple[PageReader, int]:
        from grader.engines.llm.vision import transcribe_page  # AG2 takes seconds to import

        work, settings = self._work, self._settings
        check_price(work.reader, work.base_url, settings)
        model = workers.open(work.reader, work.base_url)
        one_at_a_time = model.service.self_hosted and not settings.concurrency
        return partial(transcribe_page, model), 1 if one_at_a_time else workers.slots

    async def _read(self, essay: Essay, scan: Scan, read: PageReader) -> None:
        try:
            pages = pages_in(scan, self._pdfs)
            self._pictures[essay.id] = [self._spool.keep(p) for p in pages if isinstance(p, bytes)]
            texts = [await read(p, essay.id) if isinstance(p, bytes) else p for p in pages]
            self._essays[essay.id] = transcribed(essay, scan, texts, self._work.reader)
        except (Unreadable, EssayError) as error:
            self._problems[essay.id] = str(error)
        self._watcher.transcribing(len(self._essays) + len(self._problems), len(self._work.scans))

    async def _by_ocr(self, jpeg: bytes, essay_id: str) -> str:
        key = hashlib.sha256(b"ocr" + jpeg).hexdigest()
        found = json.loads(self._store.recall(key) or "{}")
        if not found:
            try:
                found = {"text": await asyncio.to_thread(self._ocr.read, jpeg)}
            except Unreadable as error:
                found = {"problem": str(error)}
            self._store.remember(key, json.dumps(found), essay_id)
        if "problem" in found:
            raise Unreadable(found["problem"])
        return str(found["text"])

    @cached_property
    def _ocr(self) -> "Ocr":
        try:
            from grader.files.ocr import Ocr
        except ImportError as error:
            raise GraderError(f"OCR did not load ({error}). Install it: {INSTALL_OCR}") from error
        return Ocr()
