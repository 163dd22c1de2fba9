"""`report.html`: the class and every essay, in one file that needs nothing else."""

import shutil
import tempfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from grader.domain.result import Result
from grader.files.disk import replacing
from grader.measurement.calibration import agreement
from grader.measurement.validation import stored_agreement
from grader.outputs.concerns import calibration_standing
from grader.outputs.overview import Overview
from grader.outputs.pages import template
from grader.store import Store

REPORT = "report.html"


def write_report(store: Store) -> Path:
    path = store.folder / REPORT
    overview, calibration = Overview(store.rubric), store.calibration()
    # The overview comes first but is known last, so the essays wait on disk and not in memory.
    with replacing(path) as draft, tempfile.TemporaryFile(dir=store.folder) as essays:
        for place, result in enumerate(store.results(), start=1):
            overview.add(result)
            essays.write(_section(result, place).encode())
        opening = template("report.html")
        with draft.open("wb") as report:
            for piece in opening.generate(
                overview=overview,
                rubric=overview.rubric,
                engine=store.setup.engine,
                agreement=stored_agreement(store) if overview.gaps else None,
                calibration=calibration,
                cross_validated=agreement(calibration) if calibration else "",
                standing=calibration_standing(store),
                withdrawn=store.withdrawn_ids(),
                written=datetime.now().strftime("%Y-%m-%d %H:%M"),
            ):
                report.write(piece.encode())
            essays.seek(0)
            shutil.copyfileobj(essays, report)
            report.write(b"</main>\n</body>\n</html>\n")
    return path


def _section(result: Result, place: int) -> str:
    page = template("report_script.html" if result.parts else "report_essay.html")
    # Under the student's own heading, an answer goes by the name of its part.
    answers = [
        replace(each, essay=replace(each.essay, student=name))
        for name, each in result.parts.items()
    ]
    return page.render(result=result, place=place, answers=answers)
