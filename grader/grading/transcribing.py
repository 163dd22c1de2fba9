"""Reading a run's scans, before any essay is examined. Each page is read only once."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from grader.domain.essay import Essay
from grader.errors import EssayError, GraderError
from grader.files.formats.pdf import PdfReader
from grader.files.limits import Unreadable
from grader.grading.plan import Plan
from grader.grading.settings import check_price
from grader.grading.watcher import Watcher
from grader.grading.workers import side_by_side
from grader.intake.scans import Scan, Spool, pages_in, transcribed
from grader.models.calls import RunPaused
from grader.models.meter import Budget, Meter
from grader.store import Store

if TYPE_CHECKING:
    from grader.files.ocr import Ocr

PageReader = Callable[[bytes, str], Awaitable[str]]  # from a JPEG and its essay's id, to text

_USUAL_CONCURRENCY = 8


class Transcriber:
    def __init__(self, plan: Plan, store: Store, watcher: Watcher) -> None:
        self.notes: list[str] = []
        self.budget = Budget(plan.settings.max_tokens, plan.settings.max_cost)
        self.paused: str | None = None
        self._plan, self._store, self._watcher = plan, store, watcher
        self._spool, self._pdfs = Spool(), PdfReader()
        self._essays: dict[str, Essay] = {}
        self._problems: dict[str, str] = {}
        self._pictures: dict[str, list[Callable[[], bytes]]] = {}

    def read_scans(self) -> list[Essay]:
        """The plan's essays, with a text or a problem for each scan."""
        work = self._plan.transcription
        queue = iter(work.scans.values())
        with asyncio.Runner() as runner, ExitStack() as cleanup, closing(self._pdfs):
            read, width = self._model(runner, cleanup) if work.calls_a_model else (self._by_ocr, 1)
            self._watcher.transcribing(0, len(work.scans))
            runner.run(self._read_all(queue, read, width))
        return [self._outcome(essay) for essay in self._plan.delivery.essays]

    def _outcome(self, essay: Essay) -> Essay:
        if essay.id in self._essays or essay.id not in self._plan.transcription.scans:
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

    def _model(self, runner: asyncio.Runner, cleanup: ExitStack) -> tuple[PageReader, int]:
        from grader.engines.transcriber import VisionModel
        from grader.models.service import connect
        from grader.models.spec import parse_spec

        work, settings = self._plan.transcription, self._plan.settings
        check_price(work.reader, work.base_url, settings)
        service = connect(
            parse_spec(work.reader),
            base_url=work.base_url,
            context_tokens=None,
            timeout=settings.timeout,
        )
        cleanup.callback(lambda: runner.run(service.close()))
        width = settings.concurrency or (1 if service.self_hosted else _USUAL_CONCURRENCY)
        meter = Meter(self._store, self.budget, width)
        return VisionModel(service, meter).read, width

    async def _read_all(
        self, queue: Iterator[tuple[Essay, Scan]], read: PageReader, width: int
    ) -> None:
        await side_by_side(lambda: self._work_through(queue, read), width)

    async def _work_through(self, queue: Iterator[tuple[Essay, Scan]], read: PageReader) -> None:
        while not self.paused and (item := next(queue, None)):
            essay, scan = item
            try:
                self._essays[essay.id] = await self._read(essay, scan, read)
            except (Unreadable, EssayError) as error:
                self._problems[essay.id] = str(error)
            except RunPaused as pause:
                self.paused = str(pause)
            done = len(self._essays) + len(self._problems)
            self._watcher.transcribing(done, len(self._plan.transcription.scans))

    async def _read(self, essay: Essay, scan: Scan, read: PageReader) -> Essay:
        pages = pages_in(scan, self._pdfs)
        self._pictures[essay.id] = [self._spool.keep(p) for p in pages if isinstance(p, bytes)]
        texts = [await read(page, essay.id) if isinstance(page, bytes) else page for page in pages]
        return transcribed(essay, scan, texts, self._plan.transcription.reader)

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
            raise GraderError(
                f'OCR did not load ({error}). In your clone, run: pip install ".[ocr]"'
            ) from error
        return Ocr()
