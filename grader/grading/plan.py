"""Everything that is settled before the first call: rubric, essays, models and results folder."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.masking import Roster
from grader.domain.rubric import Rubric, total_for
from grader.domain.setup import Setup
from grader.engines.llm.prompts import (
    Anchor,
    Comment,
    Prompt,
    PromptConfig,
    file_name,
    load_prompts,
)
from grader.engines.llm.voice import nameless, teachers_comments
from grader.errors import GraderError
from grader.grading.scans import Transcription, plan_transcription
from grader.grading.settings import (
    BUILTIN,
    Settings,
    can_answer_in_one_pass,
    choose_setup,
    language_models,
    scores_by_code,
)
from grader.intake import find_essays
from grader.measurement.standard import Standard, read_standards
from grader.models.prices import context_size
from grader.models.spec import parse_spec
from grader.rubric import check_rubric
from grader.store import Store
from grader.store.arrival import Delivery, SubmissionDiff, compare_with_folder
from grader.store.folder import exam_folder, part_folder, results_folder
from grader.store.origins import StoredEssay
from grader.text.tokens import UNLIMITED

Handed = str | Path | Essay
_ROOM_FOR_NOTES = 8000  # tokens of context
NOT_ENGLISH = (
    "This essay is not in English, which is all that the built-in engine reads. "
    "Grade it with a language model: add --model."
)


@dataclass(frozen=True)
class Plan:
    folder: Path
    setup: Setup
    earlier: Setup | None
    settings: Settings
    anchors: tuple[Anchor, ...]
    notes: list[str]
    arrival: SubmissionDiff
    standard: Standard | None = None
    transcription: Transcription = field(default_factory=Transcription)
    delivery: Delivery = field(default_factory=Delivery)
    parts: "dict[str, Plan]" = field(default_factory=dict)  # an exam's, by name
    comments: tuple[Comment, ...] = ()  # the teacher's, where there are anchors

    @property
    def essays(self) -> list[Essay]:
        return list(self.arrival.essays)

    @property
    def prompts(self) -> PromptConfig:
        setup, prompts = self.setup, {}
        templates, contexts = (
            load_prompts(None) | setup.prompts,
            dict.fromkeys(setup.models, UNLIMITED),
        )
        for role, model in language_models(setup).items():
            spec = parse_spec(model)
            contexts[role] = setup.context_tokens or context_size(spec, setup.base_url)
            notes = spec.provider != "local" and contexts[role] >= _ROOM_FOR_NOTES
            prompts[role] = Prompt(templates[file_name(role)], xml=spec.is_claude, notes=notes)
        return PromptConfig(
            setup.rubric.for_machine,
            prompts,
            contexts,
            max_revisions=self.settings.max_revisions,
            anchors=self.anchors,
            one_pass=self.settings.one_pass and can_answer_in_one_pass(setup),
            comments=self.comments,
            searched=_is_searched(setup),
        )

    @property
    def english_only(self) -> bool:
        return BUILTIN in (self.setup.models["Student"], self.setup.models["Evaluator"])

    def to_examine(self, store: Store | None) -> list[Essay]:
        """The readable essays that have no grade under this setup."""
        readable = [essay for essay in self.essays if not (essay.problem or essay.blank)]
        if store is None:
            return readable
        done = store.graded_versions(self.setup)
        return [essay for essay in readable if (essay.id, essay.digest) not in done]


def _is_searched(setup: Setup) -> bool:
    """Whether a search gives the answers to an Evaluator that could read the essay itself."""
    student, evaluator = setup.models["Student"], setup.models["Evaluator"]
    return scores_by_code(student) and parse_spec(evaluator).provider not in (BUILTIN, "local")


def make_plan(
    handed: Sequence[Handed], rubric: str | Path | Rubric, out: Path | None, settings: Settings
) -> Plan:
    """Reads, but writes nothing and calls nothing."""
    if not handed:
        raise GraderError("Name the essays to grade: a file, a folder, a ZIP or a sheet.")
    notes, stem = [], "rubric"
    if not isinstance(rubric, Rubric):
        checked = check_rubric(rubric)
        rubric, notes, stem = checked.rubric, list(checked.warnings), checked.path.stem
    folder = results_folder(out) if out else Path("results", stem, _stem(handed[0]))
    if exam := exam_folder(folder):
        raise GraderError(f"{folder} is one part of an exam. Grade the whole of it: --out {exam}")
    plan, held = _empty_plan(folder, rubric, settings)
    if settings.standard:
        plan = _with_standard(plan, settings.standard)
    essays = [each for each in handed if isinstance(each, Essay)]
    transcription = Transcription()
    if paths := [each for each in handed if not isinstance(each, Essay)]:
        known = [each.essay for each in held]
        drafts = [draft for each in held for draft in (*each.others, each.essay)]
        intake = find_essays(
            paths,
            id_column=settings.id_column,
            text_column=settings.text_column,
            known=known,
            parts=list(plan.parts),
        )
        found_essays, transcription = plan_transcription(intake, drafts, settings, plan.setup)
        essays, notes = essays + found_essays, notes + intake.notes
    if len({essay.id for essay in essays}) < len(essays):
        raise GraderError("Two of these essays have the same id. Give each its own.")
    places = tuple(Path(each) for each in paths if each != "-")
    delivery = Delivery(essays, places, out is not None, settings.replace)
    arrival = compare_with_folder(delivery, held, folder, rubric)
    plan = replace(plan, notes=notes + plan.notes, arrival=arrival, delivery=delivery)
    return replace(plan, transcription=transcription)


def _empty_plan(
    folder: Path, rubric: Rubric, settings: Settings, exam: Setup | None = None
) -> tuple[Plan, list[StoredEssay]]:
    """All but the essays, and what the folder holds. A new part takes the exam's models."""
    with Store(folder) if Store.exists(folder) else nullcontext() as found:
        store = found if found and found.has_setup else None
        earlier, held = (store.setup, store.held()) if store else (None, [])
        _check_kind(folder, rubric, earlier)
        setup = choose_setup(rubric, settings, exam or earlier)
        if not rubric.parts:
            setup = replace(setup, anchors=_choose_anchors(setup, settings, store))
        if store and not settings.fresh:
            setup = store.as_graded(setup)
        anchors, comments = _examples(setup, store) if store and setup.anchors else ((), ())
    parts = {
        part.name: _empty_plan(part_folder(folder, part), part.rubric, settings, earlier)[0]
        for part in rubric.parts
    }
    return Plan(
        folder,
        setup,
        earlier,
        settings,
        anchors,
        [],
        SubmissionDiff(),
        parts=parts,
        comments=comments,
    ), held


def _examples(setup: Setup, store: Store) -> tuple[tuple[Anchor, ...], tuple[Comment, ...]]:
    roster, anchors = Roster(store.essays(withdrawn=True), setup.rubric), []
    for key, version, share in setup.anchors:
        [essay] = (each for each in store.submissions(key).values() if each.digest == version)
        mark = round(share * setup.rubric.out_of, 2)
        anchors.append(Anchor(key, version, nameless(essay.text, essay, roster), mark))
    return tuple(anchors), teachers_comments(store.results(store.marked_ids()), roster)


def _check_kind(folder: Path, rubric: Rubric, earlier: Setup | None) -> None:
    if earlier and bool(earlier.rubric.parts) != bool(rubric.parts):
        holds = (
            "an exam, and this rubric has no" if earlier.rubric.parts else "essays, and this has"
        )
        raise GraderError(f"{folder} holds {holds} parts. Choose another folder with --out.")


def _with_standard(plan: Plan, path: str | Path) -> Plan:
    setups = {name: each.setup for name, each in (plan.parts or {"": plan}).items()}
    found = read_standards(path, setups)
    parts = {name: replace(each, standard=found.get(name)) for name, each in plan.parts.items()}
    notes = [f"The standard has nothing for {name}." for name in parts if name not in found]
    return replace(plan, standard=found.get(""), parts=parts, notes=notes)


def _stem(first: Handed) -> str:
    if isinstance(first, Essay) or first == "-":
        return "stdin"
    path = Path(first).absolute()
    return (path.resolve().name if path.name == ".." else path.stem) or "essays"


def _choose_anchors(
    setup: Setup, settings: Settings, store: Store | None
) -> tuple[tuple[str, str, float], ...]:
    can_read = setup.models["Evaluator"] != BUILTIN
    if not settings.anchors:
        return store.setup.anchors if store and can_read and settings.anchors is None else ()
    if not can_read:
        raise GraderError(
            "--anchors shows examples to a language model. Add --evaluator-model, "
            "or teach the built-in engine your standard with `grader calibrate`."
        )
    marked = [
        (
            each.id,
            each.essay.digest,
            total_for(each.rubric, each.teacher_score) / each.rubric.out_of,
        )
        for each in (store.results(store.marked_ids()) if store else ())
        if each.mark and each.mark.kind != "accepted" and each.essay.text
        if each.teacher_score is not None
    ]
    if len(marked) < 2:
        raise GraderError(
            "--anchors needs at least two essays that you have marked in this results folder. "
            "Grade first, then mark some with `grader review` or `grader calibrate`."
        )
    marked.sort(key=lambda anchor: anchor[2])
    last = len(marked) - 1
    # Three are shown. Each end has a stand-in, since no essay is shown its own mark.
    places = {0, 1, last // 2, last - 1, last}
    return tuple(marked[place] for place in sorted(places))
