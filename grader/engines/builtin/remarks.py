"""The built-in Evaluator's words to the writer, made from what was found in the essay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.analysis.analyser import Analysis
from grader.analysis.kinds import RowKind, point_in, targets_of
from grader.analysis.vocabulary import Part
from grader.domain.feedback import NextStep, Note, NoteKind
from grader.domain.grade import DimensionScore, Verdict
from grader.domain.rubric import Dimension, Question, nearest_level
from grader.engines.builtin.findings import Finding, findings, point_of
from grader.engines.builtin.phrases import GOOD, LEVELS, WORDINGS, Advice, Praise
from grader.text.display import clipped, one_line

WEAK, STRONG, SOUND = 0.42, 0.66, 0.8  # shares of a dimension's scale
PRIORITIES, STRENGTHS = 3, 3  # how many are shown
WHOLE, OPENING = 160, 80  # characters: of a sentence to quote in full, and to point to a longer one
ON_TOPIC = 0.5
OFF_TOPIC = "This does not seem to be about the topic that was set."
BACK_TO_TOPIC = NextStep("Read the task again, and check that your first paragraph answers it.")
A_START = "You have put your own ideas into words, and that gives you something to build on."
NOTHING_OWN = "There are no sentences of your own to judge."
COPIED = "Words taken from the assigned text count only through what you say about them."

# Which row takes a finding when no row is named for it.
_ALSO: dict[str, tuple[str, ...]] = {
    "lead": ("organization",),
    "conclusion": ("organization",),
    "organization": ("cohesion",),
    "explanation": ("evidence",),
    "evidence": ("reasons",),
    "conventions": ("grammar",),
    "syntax": ("grammar", "conventions"),
}


@dataclass(frozen=True)
class Heard:
    """What the reader made of one question or key point."""

    question: Question
    credit: float  # from 0 to 1
    places: list[int]  # of the sentences that were quoted
    torn: bool


@dataclass(frozen=True)
class Judgement:
    dimension: Dimension
    kind: RowKind
    share: float  # of the way from its lowest score to its highest
    asked: dict[int, list[int]]  # its questions' places, and those of the sentences quoted for each
    parts: dict[Part, list[int]] = field(default_factory=dict)  # the same for an argument's parts
    heard: tuple[Heard, ...] = ()  # for a row of content

    @property
    def score(self) -> float:
        low, high = self.dimension.bottom, self.dimension.top
        return min(max(round(low + self.share * (high - low), 2), low), high)


@dataclass(frozen=True)
class _Remark:
    row: Judgement
    finding: Finding
    wording: Praise | Advice

    @property
    def praises(self) -> bool:
        return isinstance(self.wording, Praise)

    @property
    def urgency(self) -> float:
        return self.wording.urgency if isinstance(self.wording, Advice) else 0.0

    @property
    def is_editing(self) -> bool:
        """It waits for a step on what the essay says."""
        is_form = self.finding.about in ("syntax", "conventions", "vocabulary", "organization")
        return is_form and self.finding.kind not in ("all_capitals", "no_paragraphs")

    @property
    def place(self) -> int | None:
        """Its sentence. A question that went unanswered has none."""
        return None if self.row.heard and not self.wording.note else self.finding.at

    @property
    def fits_level(self) -> bool:
        if isinstance(self.wording, Praise):
            return self.wording.least <= self.row.share
        if self.row.heard:
            return self.row.share < GOOD or len(self.row.heard) > 1
        # A row about several things may stand high with one of them missing.
        is_broad = len(self.row.kind.parts + self.row.kind.traits) != 1
        return self.row.share < max(self.wording.most, GOOD if is_broad else 0)


def verdict_for(analysis: Analysis, rows: Sequence[Judgement]) -> Verdict:
    def to_gain(remark: _Remark) -> float:
        return analysis.rubric.share(remark.row.dimension) * (1 - remark.row.share) * remark.urgency

    on_topic = not _is_off_topic(analysis)
    remarks = [each for each in _remarks(analysis, rows) if each.fits_level] if on_topic else []
    advice = sorted((each for each in remarks if not each.praises), key=to_gain, reverse=True)
    # The writer's own case comes first, and the other side only once that is sound.
    case = [e for e in advice if not e.is_editing and e.finding.about != "counter"]
    lead = [each for each in case if each.row.share < SOUND][:1]
    lead = lead or [each for each in advice if not each.is_editing][:1]
    steps = _one_each([*lead, *advice])[:PRIORITIES]
    praise = [each for each in remarks if each.praises]
    praise.sort(key=lambda each: list(WORDINGS).index(each.finding.kind))
    # What a step asks to be changed is not also praised, unless it is the position.
    taken = {each.place for each in steps if each.wording.note}
    praise = _one_each([e for e in praise if e.place not in taken or e.finding.about == "thesis"])
    # The position leads, as the rest depends on it, and then the best strength.
    strengths = sorted(praise, key=lambda each: each.finding.about != "thesis")
    free = [each for each in strengths if each.place not in taken]
    noted = [each for each in (*steps, *free[:STRENGTHS]) if each.wording.note]
    ranked = [*steps, *(each for each in advice if each not in steps)]
    return Verdict(
        _summary(analysis, strengths, steps),
        {row.dimension.id: _explained(analysis, row, praise + ranked) for row in rows},
        notes=tuple(_note(analysis, each) for each in noted),
        steps=tuple(_step(analysis, each) for each in steps) if on_topic else (BACK_TO_TOPIC,),
        by_code=True,
    )


def _remarks(analysis: Analysis, rows: Sequence[Judgement]) -> Iterator[_Remark]:
    for finding in findings(analysis):
        wording = WORDINGS[finding.kind]
        row = _row_for(analysis, rows, finding.about)
        # Another Student may have found the part where the built-in one did not, or the reverse.
        agreed = row and all(
            bool(places) == bool(analysis.argument.best(part))
            for part, places in row.parts.items()
            if part == finding.about
        )
        if row and agreed:
            yield _Remark(row, finding, wording)
    for row in rows:
        for finding in _on_subjects(analysis, row):
            yield _Remark(row, finding, WORDINGS[finding.kind])


def _row_for(analysis: Analysis, rows: Sequence[Judgement], about: str) -> Judgement | None:
    """None where the rubric does not ask for it."""
    targets = targets_of(analysis.rubric)
    if about in ("lead", "conclusion", "organization") and not targets.argues:
        return next((row for row in rows if about in row.parts), None)
    for wanted in (about, *_ALSO.get(about, ())):
        named = (row for row in rows if wanted in row.kind.parts + row.kind.traits)
        if row := next(named, None) or next((r for r in rows if wanted in r.parts), None):
            return row
    return None


def _on_subjects(analysis: Analysis, row: Judgement) -> Iterator[Finding]:
    """The questions that went unanswered, or were only touched on. Least well answered first."""
    last = len(analysis.prose.sentences) - 1
    for each in sorted(row.heard, key=lambda each: each.credit) if last >= 0 else ():
        asked, point = _asked(each.question.text, row.dimension), point_in(each.question)
        if each.torn or each.credit >= STRONG:
            continue
        if point:
            yield Finding("missing_point", "overall", last, point)
        elif each.places:
            yield Finding("thin_subject", "overall", each.places[0], asked)
        else:
            yield Finding("missing_subject", "overall", last, asked)


def _is_off_topic(analysis: Analysis) -> bool:
    """A right answer to a marking scheme need not name the topic."""
    return analysis.relevance < ON_TOPIC and not any(map(point_in, analysis.rubric.questions))


def _explained(analysis: Analysis, row: Judgement, remarks: Sequence[_Remark]) -> DimensionScore:
    own = [each for each in remarks if each.row is row]
    advice = [each for each in own if not each.praises]
    # Every question that went unanswered is named.
    said = [*[each for each in own if each.praises][:1], *(advice if row.heard else advice[:1])]
    sentences = [_filled(analysis, each.wording.reason, each.finding) for each in said]
    sentences = list(filter(None, sentences))
    ticked = nearest_level(row.dimension, row.score)
    if not analysis.prose.sentences:
        sentences = [NOTHING_OWN]
    elif row.kind.traits and not (ticked and ticked.descriptor):
        level = (row.share >= WEAK) + (row.share >= STRONG)
        sentences = [*(LEVELS[trait][level] for trait in row.kind.traits[:2]), *sentences]
    elif _is_off_topic(analysis) and row.asked:
        sentences = [OFF_TOPIC]
    elif not sentences:
        sentences = [_plainly(analysis, row)]
    # The quotations of a row that is judged from answers are those of its answers.
    shown = [each.finding.at for each in said] + [at for p in row.parts.values() for at in p]
    shown = [at for each in row.heard for at in each.places] or shown
    quotes = () if row.asked else tuple(analysis.prose.sentences[at].excerpt for at in shown)
    return DimensionScore(
        row.score,
        " ".join(sentences),
        tuple(dict.fromkeys(quotes)),
        questions=tuple(at + 1 for at in row.asked),
        judged="read" if row.heard else "measured",
        unsure=tuple(point_in(e.question) or e.question.text for e in row.heard if e.torn),
    )


def _plainly(analysis: Analysis, row: Judgement) -> str:
    """Only what was found."""
    for each in sorted(row.heard, key=lambda each: -each.credit):
        if each.places and not each.torn:
            does = "say what is needed" if point_in(each.question) else "answer this"
            return f"You {does} in {_cited(analysis, each.places[0])}."
    return ""


def _summary(analysis: Analysis, praise: Sequence[_Remark], steps: Sequence[_Remark]) -> str:
    if not analysis.prose.sentences:
        return NOTHING_OWN
    said = [OFF_TOPIC] if _is_off_topic(analysis) else []
    for opening, each in zip(("You do well to", "You also"), praise, strict=False):
        said.append(f"{opening} {_filled(analysis, each.wording.summary, each.finding)}.")
    said = said or [A_START] * (bool(steps) or targets_of(analysis.rubric).argues)
    if steps:
        name, action = one_line(steps[0].row.dimension.name), steps[0].wording.summary
        opening = "To build on this" if praise else "In your next draft"
        said.append(f"{opening}, work first on {name}{action and ': ' + action}.")
    if any(each.copied for each in analysis.sentences):
        said.append(COPIED)
    return " ".join(said)


def _note(analysis: Analysis, remark: _Remark) -> Note:
    sentence, row = analysis.prose.sentences[remark.finding.at], remark.row
    text = _filled(analysis, remark.wording.note, remark.finding)
    kind: NoteKind = "praise" if remark.praises else "advice"
    return Note(sentence.excerpt, kind, text, row.dimension.id, row.score, sentence.start)


def _step(analysis: Analysis, remark: _Remark) -> NextStep:
    assert isinstance(remark.wording, Advice)
    text, row = _filled(analysis, remark.wording.step, remark.finding), remark.row
    quote = analysis.prose.sentences[remark.finding.at].excerpt
    return NextStep(text, row.dimension.id, row.score, quote)


def _one_each(remarks: Sequence[_Remark]) -> list[_Remark]:
    """The first for each row, and never two about the same sentence."""
    kept: list[_Remark] = []
    for new in remarks:
        taken = new.place is not None and new.place in [each.place for each in kept]
        if not taken and all(each.row is not new.row for each in kept):
            kept.append(new)
    return kept


def _filled(analysis: Analysis, text: str, finding: Finding) -> str:
    detail = finding.detail
    detail = _shortened(detail) if "“{detail}”" in text else detail
    start = _shortened(clipped(one_line(analysis.prose.sentences[finding.at].text), OPENING))
    here, position = _cited(analysis, finding.at), "your main idea"
    if finding.position is not None:
        view = _cited(analysis, finding.position)
        position = (
            f"your view, {view}" if len(view) < 1.5 * OPENING and "…" not in view else position
        )
    return text.format(here=here, start=f"“{start}”", detail=detail, position=position)


def _cited(analysis: Analysis, at: int) -> str:
    return f"“{_shortened(point_of(one_line(analysis.prose.sentences[at].text)))}”"


def _shortened(words: str) -> str:
    """Fit to stand inside quotation marks. A long sentence is cut at its "because" if it can be."""
    words = words.translate(str.maketrans('"“”', "'‘’"))
    claim = words.partition(" because")[0].removesuffix(" is")
    words = claim if len(words) > WHOLE and len(claim) > OPENING / 2 else words
    return clipped(words, OPENING) if len(words) > WHOLE else words.rstrip(" .,;:!")


def _asked(question: str, dimension: Dimension) -> str:
    """The question itself, without any guidance that follows it."""
    asked, mark, guidance = one_line(question).partition("?")
    if dimension.name in asked and guidance:  # it only names the dimension
        return f"what can you show for {one_line(dimension.name)}?"
    return asked.replace("the essay", "your essay") + (mark or ".")
