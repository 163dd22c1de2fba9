"""What a reader would point to in an essay's argument and writing.

The fitted models say where to look, but miss too much to prove that a thing is absent. So a finding
needs the words on the page to agree with them, and otherwise there is none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from grader.analysis.argument import Argument
from grader.analysis.vocabulary import Part, Trait
from grader.text.words import WORD

LIKELY, UNLIKELY = 0.6, 0.25  # probabilities of a role
THIN, AMPLE = 30, 70  # words of support for a reason
BRIEF = 45  # words, for an objection and its answer
LONG_PARAGRAPH, LONG_SENTENCE = 240, 50  # words
QUOTABLE = range(6, 36)  # words in a sentence
FEWEST_WORDS = 80  # a shorter answer needs no introduction, conclusion or other side
OFTEN = 5  # uses of one vague word
APART = 0.3  # the likeness of two sentences that are about different things


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{pattern})\b")


_STANCE = _cue(
    r"(?:i|we) (?:\S+ ){0,2}(?:think|bel[ie]+ve|feel|agree|disagree|support|against|cho+sen?)"
    r"|my opinion|should(?:n'?t)?|must"
)
_DIVIDED = _cue(
    r"(?:good|positive) and (?:\w+ )?(?:bad|negative)|good because.*but.*bad because|yes and no"
    r"|both sides|it depends|not sure|agree and disagree|mixed feelings|partly"
    r"|(?P<it>\w+) and not (?P=it)"
)
_QUESTION = re.compile(
    r"(?i)\?$|^(?:do|does|is|are|why) |\b(?:(?:what|how) (?:are|would|will|if)|isn't it)\b"
)
_STATEMENT = re.compile(r"(?s)[A-Z].*[.!]$")
_REPORTED = _cue(r"believes|suggests|thinks")
_I_THINK = _cue(r"i (?:\w+ly )?(?:think|believe|argue) (?:that )?.{10,}")
_WHY = _cue(r"b[ea]+cau?se|since|reasons?|so that|due to|as it|for it")
_OTHER_SIDE = _cue(
    r"(?:some|others?|many|most|people|critics|opponents|you|one|they) (?:\w+ ){0,2}"
    r"(?:might|may|would|could|will) (?:\w+ )?(?:say|argue|think|believe|claim|object|disagree)"
    r"|(?:some|others|critics|opponents)(?: \w+)? (?:say|argue|think|believe|claim|object"
    r"|question|disagree)"
)
_CONCESSION = _cue(
    r"^(?:even though|although|sure|yes)|i (?:understand|get|realize|see) (?:that|why|how|where)"
    r"|may think|might think"
)
_TURN = _cue(r"but|however|yet|still|wrong|not true|although|though|well|actually")
_SOURCE = _cue(
    r"according|article|author|passage|the text|source|paragraph|stat(?:es|ed)|says|said"
)
_UNNAMED_SOURCE = _cue(
    r"(?:studies|research|statistics|experts|scientists|surveys) (?:\w+ )?"
    r"(?:shows?|shown|says?|proves?|proven|found)|(?:been|scientifically) proven"
)
_RESEARCH = _cue(r"research\w*|studies|a study|surveys?|polls?")
_INFERENCE = _cue(
    r"(?:this|that|which) (?:\w+ )?(?:shows|proves|means)|^if .{15,} (?:will|would|could|won'?t)"
    r"|(?:this|that) (?:\w+ )?(?:will|would|could) (?!be\b)\w+"
)
_LINK = _cue(
    r"first(?:ly)?|second(?:ly)?|third(?:ly)?|next|another|also|finally|last(?:ly)?|furthermore"
    r"|moreover|in addition|additionally|to begin|(?:and )?(?:my|the) \w+ (?:reason|point)"
)
_CLOSING = _cue(r"conclu\w+|in (?:the end|short|summary|closing)|all in all|overall|is why|hope")
_EXAMPLE = _cue(r"for (?:example|instance)|(?-i:(?<=[a-z,] )[A-Z][a-z]{2,} [A-Z][a-z]+)")
_OWN_STORY = _cue(
    r"when i was|i once|one time|my (?:\w+ )?(?:friend|brother|sister|cousin|mom|dad)"
)
_FIGURE = re.compile(r"\d ?%|\d,?\d{3}|\d out of|\b(?:percent|thousand|million|billion)\b")
_SUPPOSING = _cue(r"if|say|would|could|should|i|chance")
_ANY_NUMBER = re.compile(r"(?i)percent|\d\d|hundred|thousand|illion")
# Numbers that measure nothing: a manner of speaking, a year, a rank, a time or a page.
_NO_MEASURE = re.compile(
    r"(?i)\b1[01]0 ?(?:%|percent)|\b(?:a|one) hundred percent|\b\d+ ?(?:%|percent) (?:sure|certain)"
    r"|\b24[/ -]7\b|\b24 hours a day|\b50[/-]50\b|\b911\b|\b(?:what|the|a|large|small) percent\b"
    r"|\ba (?:hundred|thousand|million|billion) (?:times|things|reasons|ways)"
    r"|\b(?:1[5-9]|20)\d\ds?\b|\b\d+(?:st|nd|rd|th)\b|\b\d+:\d\d|\([^()%$]*\d\)"
    r"|\b(?:paragraphs?|para|pg?|pages?|sources?|passage|policy|room|lines?)\W{0,2}\d+"
)
_QUOTATION = re.compile(r'"(?:[^" ]+ ){3,}[^"]*"')
_NOT_A_TITLE = re.compile(r'"[^"]* [a-z]{4,} [^"]*"')
_ENDS_QUOTING = re.compile(r'"(?:[^" ]+ ){4,}[^"]*"\W*(?:\([^()]*\)\W*)?$')
_NAME = re.compile(r"(?<=[a-z,] )@?[A-Z][A-Za-z]|[A-Z]{3}")
_BREAK = re.compile(r"[\n\t]| {3}")
_VAGUE = ("thing", "things", "stuff", "good", "bad", "nice", "really", "very")


@dataclass(frozen=True)
class Finding:
    kind: str  # a key of phrases.WORDINGS
    about: Part | Trait
    at: int  # the sentence that it stands beside, as a place in the prose
    other: int | None = None  # a second sentence that it speaks of
    word: str = ""


@dataclass(frozen=True)
class _Point:
    """A reason in the body of the essay, with the sentences that go with it."""

    reason: int
    places: list[int]
    words: float  # in all of them but the reason


def findings(argument: Argument, text: str) -> list[Finding]:
    """For each part, the most useful first."""
    if not argument.prose.sentences:
        return []
    finder = _Finder(argument, text)
    found = [*finder.thesis(), *finder.sources(), *finder.support()]
    found += [*finder.reasons(), *finder.explanation()]
    if argument.prose.lengths.sum() >= FEWEST_WORDS:
        found += [*finder.counter(), *finder.paragraphing(), *finder.ending()]
    return [*found, *finder.wording()]


class _Finder:
    def __init__(self, argument: Argument, text: str) -> None:
        self.prose, self.roles, self.odds = argument.prose, argument.roles, argument.probabilities
        self.texts = [each.own for each in self.prose.sentences]
        self.all = range(len(self.texts))
        self.text, self.paragraphs = text, self._paragraphs(text)
        # Where nearly every sentence has a line to itself, a paragraph says nothing of a point.
        sizes = [len(each) for each in self.paragraphs]
        self.scattered = len(sizes) > 6 and np.median(sizes) == 1
        stated = [at for at in self.all if self._is_position(at)]
        first = [at for at in stated if at < stated[0] + 4]
        self.position = max(first, key=self.odds["thesis"].__getitem__, default=None)
        self.points = [] if self.scattered else list(self._points())

    def _paragraphs(self, text: str) -> list[list[int]]:
        """As the writer meant them, with or without blank lines. A greeting is not one."""
        found = [[0]]
        for at, (before, each) in enumerate(pairwise(self.prose.sentences), 1):
            broken = _BREAK.search(text, before.start + len(before.text), each.start)
            if broken and before.own[-1] in ".?!\"')":
                found.append([])
            found[-1].append(at)
        return [each for each in found if self.prose.lengths[each].sum() > 8] or [list(self.all)]

    def _is_position(self, at: int) -> bool:
        least = 0.35 if _STANCE.search(self.texts[at]) else 0.85
        unsaid = _QUESTION.search(self.texts[at]) or _REPORTED.search(self.texts[at])
        return bool(self.odds["thesis"][at] >= least) and not unsaid

    def _claims(self, among: Sequence[int]) -> list[int]:
        """Whole, short statements in the body of the argument, the most like a reason first."""
        framing = np.maximum.reduce([self.odds[part] for part in ("thesis", "lead", "counter")])
        fit = [
            at
            for at in among
            if int(self.prose.lengths[at]) in QUOTABLE and self.prose.content[at] >= 3
            if framing[at] < 0.4 and at != self.position and self.roles.conclusion[at] < LIKELY
            if _STATEMENT.match(self.prose.sentences[at].text)
            if not _QUESTION.search(self.texts[at])
            if at < 2 or not self.texts[at - 1][-1].isalpha()  # the rest of a broken line
        ]
        return sorted(fit, key=self._aptness, reverse=True)

    def _aptness(self, at: int) -> float:
        """A reason tells of a cause or an effect, and not of the writer."""
        argues = any(cue.search(self.texts[at]) for cue in (_INFERENCE, _WHY))
        personal = not {"i", "we", "we're", "you"}.isdisjoint(self.prose.words[at][:2])
        length = self.prose.lengths[at] / 200
        return float(self.odds["reasons"][at] + (argues - personal) / 4 - length)

    def _beside(self, at: int) -> list[int]:
        return next((each for each in self.paragraphs if at in each), [at])

    def _having(self, cue: re.Pattern[str], among: Sequence[int]) -> list[int]:
        return [at for at in among if cue.search(self.texts[at])]

    def _points(self) -> Iterator[_Point]:
        """An introduction may list the reasons, and a conclusion repeat them, with no support."""
        roles, body = self.roles, self.paragraphs[1:]
        for places, after in zip(body, [*body[1:], []], strict=False):
            reason = next((at for at in places[:3] if self.odds["reasons"][at] >= 0.5), None)
            framing = max(roles.conclusion[places].mean(), roles.position[places].max())
            if reason is None or framing > 1 - LIKELY or self.texts[reason].startswith('"'):
                continue
            if self.odds["counter"][places[:3]].max() > UNLIKELY:
                continue
            # Some writers put the support in a paragraph of its own.
            if after and (
                roles.evidence[after[0]] > max(roles.reason[after[0]], UNLIKELY)
                or self.texts[after[0]].startswith(("For example", "For instance"))
            ):
                places = [*places, *after]
            words = self.prose.lengths[places].sum() - self.prose.lengths[reason]
            yield _Point(reason, places, float(words))

    def thesis(self) -> Iterator[Finding]:
        odds, at, lengths = self.odds["thesis"], self.position, self.prose.lengths
        opening = [each for each in self.all if lengths[:each].sum() <= 0.4 * lengths.sum()]
        framing = np.flatnonzero(np.maximum(odds, self.roles.conclusion) >= UNLIKELY).tolist()
        unstated = odds[opening].max() < UNLIKELY and not self._having(_STANCE, opening)
        divided = self._having(_DIVIDED, sorted({*framing, *self.paragraphs[0][:4]}))
        if at in divided or (divided and not self._having(_STANCE, self.all[divided[-1] + 1 :])):
            yield Finding("divided_thesis", "thesis", divided[-1])
        elif at is None:
            if unstated:
                yield Finding("no_thesis", "thesis", self.paragraphs[0][:6][-1])
            if views := self._having(_I_THINK, self.all):
                yield Finding("view", "thesis", max(views, key=odds.__getitem__))
        elif unstated and at > 3:
            yield Finding("late_thesis", "thesis", at)
        else:
            beside = self._beside(at)
            near = [*beside, *self.all[at + 1 : at + 2]]
            why = self._having(_WHY, near) or self.odds["reasons"][beside].max() > UNLIKELY
            if lengths[at] < 20 and at >= beside[-1] and at in opening and not why:
                yield Finding("bare_thesis", "thesis", at)
            yield from (Finding(kind, "thesis", at) for kind in ("thesis", "side"))

    def sources(self) -> Iterator[Finding]:
        evidence = [at for at in self.all if self.odds["evidence"][at] >= LIKELY]
        for at in self.all:
            around = _UNNAMED_SOURCE.sub("", " ".join(self.texts[a] for a in self._beside(at)))
            named = _NAME.search(around) or "(" in around or _SOURCE.search(around)
            if (cited := _UNNAMED_SOURCE.search(self.texts[at])) and not named:
                yield Finding("unnamed_source", "evidence", at, word=cited[0])
        short = [at for at in evidence if self.prose.lengths[at] < LONG_SENTENCE]
        for at in sorted(short, key=lambda at: -self.prose.content[at]):
            text = _NO_MEASURE.sub("", self.texts[at])
            if _SOURCE.search(text) and any(map(_NOT_A_TITLE.match, _QUOTATION.findall(text))):
                yield Finding("specific_evidence", "evidence", at, word="quotation")
            elif _FIGURE.search(text) and not _SUPPOSING.search(text):
                yield Finding("specific_evidence", "evidence", at, word="figure")
        for at in self._having(_OWN_STORY, short)[:1]:
            yield Finding("own_example", "evidence", at)

    def support(self) -> Iterator[Finding]:
        for point in sorted(self.points, key=lambda each: each.words):
            thin = max(point.words, self.prose.lengths[point.reason]) < THIN
            if thin and self._claims([point.reason]) and not self._has_facts(point.places):
                yield Finding("thin_support", "evidence", point.reason)
        for at in self._claims(self.all):
            near = [each for each in self._beside(at) if abs(each - at) < 5]
            if not self._has_facts(near):
                yield Finding("general_support", "evidence", at)
                return

    def reasons(self) -> Iterator[Finding]:
        claims = self._claims(self.all)
        full = [each for each in self.points if each.reason in claims and self._is_developed(each)]
        given = [at for at in claims if self.odds["reasons"][at] > 0.4]
        if full:
            at = max(full, key=lambda each: each.words).reason
            yield Finding("supported_reason", "reasons", at)
            yield Finding("untested_reason", "explanation", at)
        elif given := given or self._having(_WHY, claims):
            yield Finding("reason", "reasons", given[0])

    def _is_developed(self, point: _Point) -> bool:
        vectors = self.prose.vectors
        on_it = np.median(vectors[point.places] @ vectors[point.reason]) > APART
        return bool(on_it and point.words >= AMPLE and self.odds["reasons"][point.reason] >= LIKELY)

    def _has_facts(self, places: Sequence[int]) -> bool:
        cues = (_ANY_NUMBER, _RESEARCH, _QUOTATION, _SOURCE, _UNNAMED_SOURCE, _OWN_STORY, _EXAMPLE)
        return any(self._having(cue, places) for cue in cues)

    def explanation(self) -> Iterator[Finding]:
        ends = [each[-1] for each in self.paragraphs[1:] if len(each) > 1]
        for last in self._having(_ENDS_QUOTING, ends):
            quoted = sum(map(len, _QUOTATION.findall(self.texts[last])))
            if self.odds["evidence"][last] >= LIKELY and 2 * quoted > len(self.texts[last]):
                yield Finding("unexplained_quotation", "explanation", last)
        for at in self._having(_INFERENCE, self._claims(self.all))[-1:]:
            yield Finding("inference", "explanation", at)

    def counter(self) -> Iterator[Finding]:
        roles = self.roles
        named = self._having(_OTHER_SIDE, self.all)
        at = max(named or self.all, key=roles.counterclaim.__getitem__)
        after = range(at, min(at + 5, len(self.texts)))
        answer = max(after, key=roles.rebuttal.__getitem__)
        rest = [each for each in self._beside(at) if each >= at]
        is_brief = len(named) < 2 and self.prose.lengths[rest].sum() < BRIEF
        turns = self._having(_TURN, after)
        hinted = [a for a in self.all if self.odds["counter"][a] > 0.05 or a == self.position]
        if roles.counterclaim[at] >= (0.4 if named else LIKELY + 0.1):
            if roles.rebuttal[answer] >= 0.5:
                yield Finding("rebuttal", "counter", answer, at)
            if roles.rebuttal[answer] < UNLIKELY and not turns and len(rest) == 1:
                yield Finding("unanswered_objection", "counter", at)
            elif is_brief:
                yield Finding("brief_objection", "counter", at)
        elif named and (turns or self.odds["counter"][at] >= UNLIKELY / 2):
            if is_brief:
                yield Finding("brief_objection", "counter", at)
        elif granted := self._having(_CONCESSION, hinted):
            yield Finding("brief_objection", "counter", granted[0])
        else:
            yield Finding("no_objection", "counter", self.all[-1])

    def paragraphing(self) -> Iterator[Finding]:
        lengths, reasons = self.prose.lengths, self.odds["reasons"]
        longest = max(self.paragraphs, key=lambda each: lengths[each].sum())
        inside = sorted(longest[1:-1], key=lambda at: -reasons[at])
        turns = [at for at in inside if _LINK.match(self.texts[at]) and at > longest[1]]
        if len(self.paragraphs) == 1 and lengths.sum() > LONG_PARAGRAPH / 2 and inside:
            yield Finding("no_paragraphs", "organization", (turns or inside)[0])
        elif lengths[longest].sum() > LONG_PARAGRAPH * min(len(self.paragraphs), 3) / 3 and turns:
            yield Finding("one_block", "organization", turns[0])
        starts = [each[0] for each in self.paragraphs[1:]]
        linked = [(at, link[0]) for at in starts if (link := _LINK.match(self.texts[at]))]
        if self.scattered:
            yield Finding("scattered", "organization", starts[0])
        elif len(linked) > 1:
            yield Finding("signposts", "organization", linked[1][0], word=linked[1][1])
        elif len(starts) > 1 and not linked:
            yield Finding("no_signposts", "organization", starts[0])
        if self.position == self.paragraphs[0][0] and self.odds["lead"].max() < 0.1:
            yield Finding("abrupt_start", "lead", self.position)

    def ending(self) -> Iterator[Finding]:
        last, concluding = self.paragraphs[-1], self.roles.conclusion
        end = last[-3:]
        closing = [at for at in last if concluding[at] >= LIKELY]
        if concluding.max() < 0.15 and self.odds["thesis"][end].max() < 0.2:
            if not self._having(_CLOSING, end) and not self._having(_STANCE, end):
                yield Finding("no_conclusion", "conclusion", last[-1])
        elif closing and self.position is not None and self.position not in closing:
            vectors = self.prose.vectors
            restated = [
                at
                for at in self._having(_STANCE, closing)
                if vectors[at] @ vectors[self.position] > 0.7 and self.texts[at][-1] != "?"
            ]
            short = (
                len(last) == 1
                and len(self.text[self.prose.sentences[last[0]].start :].split()) < THIN
            )
            if short and not self.scattered and concluding[: last[0]].max() < UNLIKELY:
                yield Finding("short_conclusion", "conclusion", last[0])
            elif restated:
                yield Finding("conclusion", "conclusion", restated[0])

    def wording(self) -> Iterator[Finding]:
        words = self.prose.words
        unquoted = [len(WORD.findall(_QUOTATION.sub("", each))) for each in self.texts]
        if self.text.isupper() and self.prose.lengths.sum() > THIN:
            yield Finding("all_capitals", "conventions", 0)
        # Where a full stop has no space after it, two sentences look like one.
        single = [at for at in self.all if not re.search(r"[.?!]", self.texts[at][:-3])]
        long = [at for at in single if unquoted[at] > QUOTABLE.stop]
        unbroken = [at for at in long if unquoted[at] > 35 * (1 + self.texts[at].count(","))]
        long = unbroken if len(unbroken) > 1 else [a for a in long if unquoted[a] > LONG_SENTENCE]
        for at in sorted(long, key=unquoted.__getitem__)[-1:]:
            kind = "run_ons" if len(unbroken) > 1 else "long_sentence"
            yield Finding(kind, "syntax", at, word=str(unquoted[at] // 10 * 10))
        small = [at for at in self.all[1:-1] if self.prose.sentences[at].text[0].islower()]
        for at in [at for at in small if re.search(r"\w{4}[.?!]$", self.texts[at - 1])][:1]:
            yield Finding("small_letters", "conventions", at)
        if not small and len(words) > OFTEN and not self.text.isupper():
            yield Finding("capitals", "conventions", 0)
        uses = {word: [at for at in self.all if word in words[at]] for word in _VAGUE}
        word = max(uses, key=lambda each: len(uses[each]))
        if len(uses[word]) >= max(OFTEN, len(words) / 6):
            yield Finding("repeated_word", "vocabulary", uses[word][1], word=word)
