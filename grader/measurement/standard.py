"""A teacher's standard as a file, to start another class from. It says nothing of any student."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Final, Literal

import numpy as np
from pydantic import ConfigDict, TypeAdapter, with_config

from grader.domain.essay import digest
from grader.domain.grade import Features
from grader.domain.mark import Calibration
from grader.domain.setup import Setup, deciding_part
from grader.errors import GraderError
from grader.files.decoding import decode
from grader.files.disk import refuse_to_overwrite, replacing
from grader.files.limits import Unreadable
from grader.measurement.model import Fit, MarkModel, Term, new_fit, prior_for
from grader.measurement.profile import Profile
from grader.measurement.regression import Case, Regression
from grader.measurement.samples import FEWEST_SAMPLES, GradedEssay, samples_of
from grader.store.database import encode
from grader.store.migrations import standard_agrees
from grader.text.display import number

FORMAT: Final = 2  # format 1 has no scale
LARGEST = 20_000_000  # bytes; a standard takes a few thousand for each class and part
UNLIKE = 0.5  # standard deviations between two classes
BY_CHANCE = 2.5  # standard errors, which small classes may differ by and still be alike
_ONLY_SHOWN = ("title", "bands", "round_to")


@dataclass(frozen=True)
class MadeFor:
    """The rubric's words are kept as digests, since its examples may be students' own."""

    scale: tuple[str, ...]
    engine: str
    wording: dict[str, str]

    @property
    def models(self) -> str:
        return self.engine.partition(", version ")[0]

    @staticmethod
    def of(setup: Setup) -> "MadeFor":
        rubric = setup.rubric.for_machine
        scale = [f"a total out of {number(rubric.out_of)}"] + [
            f"{each.id} ({number(each.bottom)} to {number(each.top)}, "
            f"{number(100 * rubric.share(each))}%)"
            for each in rubric.dimensions
        ]
        readers = dict.fromkeys(
            setup.models[r] for r in ("Student", "Evaluator") if r in setup.models
        )
        engine = " and ".join(readers) + (f", version {setup.scorer}" if setup.scorer else "")
        parts = json.loads(encode(deciding_part(rubric), defaults=False))
        parts |= {"prompts": setup.prompts, "anchors": setup.anchors}
        wording = {
            name: digest(json.dumps(part))[:16]
            for name, part in parts.items()
            if part and name not in _ONLY_SHOWN
        }
        return MadeFor(tuple(scale), engine, wording)


@with_config(ConfigDict(allow_inf_nan=False))
@dataclass(frozen=True)
class Standard:
    format: Literal[1, 2]
    title: str
    made_for: MadeFor
    folders: tuple[str, ...]  # a random token for each results folder whose marks are in it
    checked: int  # the marks behind `qwk`
    qwk: float
    interval: tuple[float, float]
    reliable: bool
    model: MarkModel
    profile: Profile
    agrees: bool | None = None  # it released its own class; None in format 1

    @property
    def fit(self) -> Fit:
        return Fit(self.model, self.profile)

    def misfit(self, setup: Setup) -> str:
        """Why its numbers would mean nothing under this setup, if so."""
        then, now = self.made_for, MadeFor.of(setup)
        if then.scale != now.scale:
            return (
                f"It was made for another rubric, “{self.title}”, with {', '.join(then.scale)}. "
                f"This one has {', '.join(now.scale)}."
            )
        if then.models != now.models:
            return f"It was made with another engine, {then.models}. This is {now.models}."
        return ""

    def cautions(self, setup: Setup, cases: Sequence[Case]) -> list[str]:
        """Why it may be wrong for this class."""
        then, now = self.made_for.wording, MadeFor.of(setup).wording
        found = []
        if self.made_for.engine != MadeFor.of(setup).engine:
            found.append("The standard was made with another version of the engine.")
        if changed := [name for name in then | now if then.get(name) != now.get(name)]:
            found.append(
                "The rubric or its prompts have changed since the standard was made "
                f"({', '.join(changed)}), so it may no longer fit."
            )
        unlike = [unlikeness(each, cases) for each in self.model.terms]
        if all(unlike):
            found.append(
                f"This class is unlike the one that the standard was made from: {unlike[-1]}."
            )
        return found


def unlikeness(term: Term, cases: Sequence[Case]) -> str:
    """How these essays differ from the class that the term was fitted on, if they do."""
    if not cases:
        return ""
    table = term.columns.table(cases)
    limit = max(UNLIKE, BY_CHANCE * math.sqrt(1 / len(cases) + 1 / term.essays))
    level = float(table["engine"].mean())
    if abs(level) > limit:
        return f"the engine scores it much {'higher' if level > 0 else 'lower'}"
    measures = float(np.sqrt(np.mean(table["measures"].mean(axis=0) ** 2)))
    return "its essays differ in length or in the way they are written" if measures > limit else ""


def standard_of(
    setup: Setup,
    essays: Sequence[GradedEssay],
    calibration: Calibration,
    earlier: Standard | None,
    token: str,
) -> Standard:
    """A fit of its own to the same samples, on only those numbers that may leave the folder."""
    regression = Regression([_anonymous(each.case) for each in essays], prior_for(setup))
    start = earlier.fit if earlier else None
    fit = new_fit(setup.rubric.for_machine, regression, essays, samples_of(essays), start)[0]
    return Standard(
        format=FORMAT,
        title=setup.rubric.title,
        made_for=MadeFor.of(setup),
        folders=(*(earlier.folders if earlier else ()), token),
        checked=calibration.fit["checked"],
        qwk=calibration.qwk,
        interval=calibration.interval,
        reliable=calibration.reliable,
        model=fit.model,
        profile=fit.profile,
        agrees=calibration.agrees,
    )


def inherit(standard: Standard, setup: Setup, essays: Sequence[GradedEssay]) -> Calibration:
    """The standard as it is, with the agreement that it had in its own class."""
    cautions = standard.cautions(setup, [each.case for each in essays])
    if cautions:
        cautions[-1] += f" Mark {FEWEST_SAMPLES} of this class and calibrate, to check it."
    return Calibration(
        asdict(standard.fit) | {"checked": standard.checked, "checked_elsewhere": True},
        marks=0,
        qwk=standard.qwk,
        interval=standard.interval,
        reliable=standard.reliable and not cautions,
        notes=tuple(cautions),
        inherited=standard.model.marks,
        scale=standard.profile.scale,
        agrees=standard_agrees(standard.agrees, standard.qwk),
        within=standard.fit.usual_error(setup.rubric.for_machine),
    )


def _anonymous(case: Case) -> Case:
    """Word codes can be looked up in a list of names, and a vector gives away an essay's gist."""
    return replace(case, features=Features(case.features.measures))


# As JSON, in a file or a results folder

_STANDARD = TypeAdapter(Standard)


def to_record(standard: Standard) -> object:
    return _STANDARD.dump_python(standard, mode="json")


def from_record(record: object) -> Standard:
    return _STANDARD.validate_python(record)


def check_destination(path: Path, *, force: bool) -> None:
    if path.suffix.lower() in (".csv", ".db", ".html", ".xlsx") or path.is_dir():
        raise GraderError(
            f"A standard cannot be saved as {path}. Give a name such as standard.json."
        )
    refuse_to_overwrite(path, force=force)


def write_standard(standard: Standard | dict[str, Standard], path: Path) -> None:
    """An exam's file has one for each part, by name."""
    if isinstance(standard, Standard):
        record = to_record(standard)
    else:
        record = {"parts": {name: to_record(each) for name, each in standard.items()}}
    with replacing(path) as draft:
        draft.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def read_standards(path: str | Path, setups: Mapping[str, Setup]) -> dict[str, Standard]:
    """Those that the file has for these setups: an exam's by part, and an essay's under no name."""
    cure = "Make one with `grader calibrate RESULTS --save FILE`."
    try:
        with Path(path).open("rb") as file:
            record = json.loads(decode(file.read(LARGEST)))
        records = dict(record).get("parts", {"": record})
        standards = {name: _checked(records[name], path) for name in records}
    except OSError as error:
        raise GraderError(f"Cannot read the standard {path}: {error.strerror}. {cure}") from error
    except (Unreadable, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise GraderError(f"{path} is not a standard, or has been damaged. {cure}") from error
    found = {name: each for name, each in standards.items() if name in setups}
    misfits = [
        f"{name and f'{name}: '}{misfit}"
        for name, each in found.items()
        if (misfit := each.misfit(setups[name]))
    ]
    if not found:
        parts = f"an exam with the parts {', '.join(standards)}"
        misfits.append(f"It was made for {'a rubric with no parts' if '' in standards else parts}.")
    if misfits:
        raise GraderError(
            f"The standard {path} does not fit. {misfits[0]} Grade with the rubric and engine that "
            "it was made for, or leave out --standard and mark some of this class."
        )
    return found


def _checked(record: object, path: str | Path) -> Standard:
    if isinstance(record, dict) and "made_for" in record and record.get("format", 0) > FORMAT:
        raise GraderError(f"{path} is from a later release. Upgrade essay-grader to use it.")
    standard = from_record(record)
    _try_out(standard)
    return standard


def _try_out(standard: Standard) -> None:
    """An edited file must fail now, and not after the class has been paid for."""
    model, profile, errors = standard.model, standard.profile, standard.model.errors
    if errors is None or not all(abs(n) < 1e12 for n in _numbers(to_record(standard))):
        raise ValueError("it has numbers that no fit gives")
    model.totals([Case(0.0, {}, Features())])
    positive = [errors.spread, errors.size, errors.step, errors.marks - 1, model.marks]
    positive += [each.essays for each in model.terms] + [profile.line[1] if profile.line else 1]
    whole = math.isclose(sum(each.share for each in model.terms), 1)
    dimensions = len(standard.made_for.scale) - 1
    if not whole or min(positive) <= 0 or len(profile.leniency) != dimensions:
        raise ValueError("its parts do not belong together")


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
    elif isinstance(value, int | float):
        yield value
