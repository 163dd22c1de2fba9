"""What a reader would point to in an essay's argument and writing.

The fitted models say where to look, but miss too much to prove that a thing is absent. So a finding
is something that can be seen on the page: a count, a figure with no source, a paragraph's end.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from grader.analysis.analyser import Analysis
from grader.analysis.argument import SURE
from grader.analysis.vocabulary import Part, Trait
from grader.text.words import WORD

LIKELY, UNLIKELY = 0.6, 0.25  # probabilities of a role
ALIKE, SAME = 0.4, 0.92  # likenesses of two sentences: on one subject, and saying one thing
AMPLE = 80  # words in a paragraph
LONG_PARAGRAPH, LONG_SENTENCE = 240, 50  # words
QUOTABLE = range(5, 32)  # words
FEWEST_WORDS = 80  # a shorter answer needs no introduction, conclusion or other side
OFTEN = 5  # uses of one vague word


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{pattern})\b")


_STANCE = _cue(
    r"(?:i|we) (?:\S+ ){0,2}(?:think|bel[ie]+ve|feel|agree|disagree|support|against|cho+sen?)"
    r"|my opinion|should(?:n'?t)?|must|in favou?r|(?:good|great|bad) idea"
)
_OPINION = _cue(r"i (?:\S+ ){0,2}(?:think|believe|feel)(?: \S+){6}")
_DIVIDED = _cue(
    r"(?:both|are|is|be) (?:good|positive) and (?:\w+ )?(?:bad|negative)|yes and no"
    r"|agree with both|agree and disagree|mixed feelings|pros and cons|partly|^maybe(?=\.)"
)
_NOT_A_CLAIM = re.compile(
    r"(?i)\?|^(?:do|does|is|are|why|what|how) "
    r"|believes|thinks|suggests|imagine|\bis it|whether|my \w+s (?:on|about)"
    r"|writ+ing about|this paragraph"
)
# A sentence that begins so makes no sense without the one before it.
_LEANING = _cue(
    r"it'?s?|they|this|that'?s?|however|but|so|as long|which|because|then|just|i'?m|i am"
)
_CAUSE = _cue(r"b[ea]+cau?se|reason|will|would|could|can|helps?|allows?|makes?|causes?|leads?")
_CONCESSION = _cue(
    r"^(?:even though|although|though|while|sure,|yes,(?=.* but ))"
    r"|i (?:\w+ )?(?:understand|get|realize|see) (?:that|why|how|where)"
)
# Words that hand a view to someone else, and words that turn against it.
_OTHER_SIDE = _cue(
    r"(?:some|others?|many|most|people|critics|opponents|you|one|they) (?:\w+ ){0,2}"
    r"(?:might|may|would|could|will|probably) (?:\w+ )?"
    r"(?:say|argue|think|believe|claim|object|disagree)"
    r"|(?:some|others|critics|opponents)(?: \w+)? (?:say|argue|think|believe|claim|object"
    r"|question|disagree)"
)
_TURN = _cue(r"but|however|yet|wrong|not true|isn'?t true")
_OTHER_HAND = _cue(r"^however|on the other hand|some people|down(?:side|fall)s?|drawbacks?|cons")
_LINKS = (
    r"(?:and )?(?:(?:my|the|a) (?:first|second|third|next|last|final) (?:reason|point)"
    r"|(?:an?other|one) reason|first of all|first off|(?:first|second|third)(?:ly|(?=,))"
    r"|finally|lastly|furthermore|moreover|in addition(?=,)|additionally|to begin(?: with)?"
    r"|in conclusion|to conclude|all in all|to sum up)"
)
_LINK = _cue(_LINKS)
_ANNOUNCING = re.compile(
    r"(?i)(?:.{0,40}\b(?:reason|my \w+ point)\b.*?\bis,? (?:because|that),? "
    rf"|(?:also|and|next|plus|therefore|{_LINKS}(?<!reason)(?<!point)),? )*"
)
_PREVIEW = _cue(
    r"in this (?:essay|paragraph),? i|i(?: will|'ll|(?: am|'?m) going to) (?:be )?"
    r"(?:tell|talk|writ|explain|list)\w*"
)
_TIES_BACK = _cue(
    r"shows?|showing|proves?|means?|why|so|therefore|thus|should\w*|reasons?|in short|^this"
)
_CLOSING = _cue(
    r"conclu\w+|in (?:the end|short|summary|closing)|all in all|overall|why|hope|^so|thanks?|please"
)
_SET_TEXT = _cue(r"article|passages?|excerpt|the text|author|you read")
_CITES_TEXT = _cue(
    r"(?:in|to|from) (?:the|this) (?:article|passage|text)(?! mess)"
    r"|(?:in|to|from) (?:source|paragraph) \d+"
    r"|the (?:article|passage|author) (?:says|said|state[sd]|mention\w+)"
)
_EXPLAINING = _cue(r"^(?:explain|describe|inform|analy[sz]e|how well)|explanatory|informative")
_SOURCE = _cue(
    r"acc?ording|art[ic]+les?|authors?|auther|passages?|the text|sources?|paragraph|it says"
    r"|(?:says|said)(?=,? (?:that )?\")|(?-i:(?<=\w )[A-Z]\w+) (?:once )?(?:says|said)"
    r"|(?-i:[A-Z]\w+) (?:predicts|explains|argues|claims)"
    r"|writes|stated|states(?=,? (?:that|\"))|it states|report(?:s|ed)|a report"
    r"|research\w*|stud(?:y|ies) (?:\w+ )?(?:by|of|show\w*|found)|surveys?|polls?"
    r"|university of|institute|\w+\. ?(?:com|gov|org)"
)
_UNNAMED_SOURCE = _cue(
    r"(?:studies|research|statistics|experts|scientists|surveys) (?:\w+ ){0,2}"
    r"(?:shows?|shown|says?|proves?|proven|found)|(?:several|many|multiple) studies"
    r"|(?:been|scientifically) proven"
)
_OWN_STORY = _cue(
    r"when i was|i once|my (?:own |personal )+experience|for (?:example|instance),? i (?:was|had)"
    r"|my (?:\w+ )?(?:friends?|brother|sister|cousin|mom|dad|aunt|uncle) (?:was|had|got|\w{3,}ed)"
)
_OWN_LIFE = _cue(r"my(?! opinion| \w* ?(?:reason|point))|myself|i (?:was|had|have|used|\w{3,}ed)")
_EXAMPLE = _cue(
    r"for (?:an )?(?:example|instance)|an example|such as(?= when| if)|^imagine|let'?s say|what if"
)
_FIGURE = re.compile(
    r"(?i)(?<![\w.$])(?!1[01]0 ?[%p])\d[\d.,]* ?(?:%|percent|million|billion|out of \d+)"
    r"|\b\d{1,3}(?:,\d{3})+|\b[1-4]/[2-5] of"
)
_YEAR = _cue(r"(?:in|of|since|\d\w*,) (?:1[7-9]|20)\d\d")
_SUPPOSING = _cue(r"if|let'?s say|would|could|should|i|my|chance|bet|grades?|probably|sure")
_ANY_NUMBER = re.compile(r"(?i)percent|\d\d|\d ?[%/]|hundred|thousand|illion")
_QUOTE_MARK = re.compile(r"\"|''|(?<!\w)'\w")
# Two long words in small letters tell a quotation from a title.
_QUOTATION = re.compile(r'(?<![\w.?!])" ?(\w[^"]* [a-z]{4,} [^"]* [a-z]{4,}[^"]*)"(?!\w)')
_NAME = re.compile(r"(?<=[a-z,] )@?[A-Z][A-Za-z]|[A-Z]{3}")
_BREAK = re.compile(r"[\n\t]| {3}")
_VAGUE = ("thing", "things", "stuff", "good", "bad", "nice", "really", "very")


@dataclass(frozen=True)
class Finding:
    kind: str  # a key of phrases.WORDINGS
    about: Part | Trait
    at: int  # the sentence that it stands beside, as a place in the prose
    detail: str = ""  # such as a count, or the words that were found
    position: int | None = None  # the sentence that gives the writer's, where that is sure


def findings(analysis: Analysis) -> list[Finding]:
    """For each part, the most useful first."""
    if not analysis.prose.sentences:
        return []
    finder = _Finder(analysis)
    found = [*finder.thesis(), *finder.evidence(), *finder.examples(), *finder.support()]
    found += [*finder.explaining(), *finder.reasoning()]
    if analysis.prose.lengths.sum() >= FEWEST_WORDS:
        found += [*finder.counter(), *finder.paragraphing(), *finder.ending()]
    position = next((each.at for each in found if each.kind == "thesis"), None)
    return [replace(each, position=position) for each in (*found, *finder.wording())]


def _names_a_source(text: str) -> bool:
    """ "Studies show" names none. Brackets and initials may."""
    text = _UNNAMED_SOURCE.sub("", text)
    return bool(_SOURCE.search(text) or re.search(r"\([A-Z\d]|\b[Tt]he [A-Z]{3}|@[A-Z]", text))


def point_of(sentence: str) -> str:
    """Without "My second reason is that", or any other words that only announce it."""
    if len(sentence.split()) > QUOTABLE.stop and (opinion := _OPINION.search(sentence)):
        return sentence[opinion.start() :]
    announced = _ANNOUNCING.match(sentence)
    rest = sentence[announced.end() :] if announced else sentence
    return rest if len(rest.split()) >= QUOTABLE.start else sentence


class _Finder:
    def __init__(self, analysis: Analysis) -> None:
        self.text, self.prose, self.roles = analysis.text, analysis.prose, analysis.argument.roles
        self.argument, rubric = analysis.argument, analysis.rubric
        self.has_set_text = bool(
            rubric.sources or _SET_TEXT.search(rubric.topic) or _CITES_TEXT.search(self.text)
        )
        self.explains = bool(_EXPLAINING.search(rubric.topic))
        self.texts = [each.own for each in self.prose.sentences]
        self.all = range(len(self.texts))
        self.paragraphs = self._paragraphs()
        # Where nearly every sentence has a line to itself, a paragraph says nothing of a point.
        sizes = [len(each) for each in self.paragraphs]
        self.scattered = len(sizes) > 6 and np.median(sizes) == 1
        self.stated = [at for at in self.all if self._is_position(at)]
        first = [at for at in self.stated if at < self.stated[0] + 4]
        first = [at for at in first if not _PREVIEW.search(self.texts[at])] or first
        self.position = max(
            self._having(first, _STANCE) or first, key=self.roles.position.__getitem__, default=None
        )
        self.reasons = [at for at in self.all if self._is_reason(at)]
        self.reasons.sort(key=lambda at: -self.roles.reason[at])
        self.quotations = dict(self._quotations())
        self.points = dict(self._points())

    def _paragraphs(self) -> list[list[int]]:
        """As the writer meant them, with or without blank lines. A greeting is not one."""
        found = [[0]]
        for at, (before, each) in enumerate(pairwise(self.prose.sentences), 1):
            broken = _BREAK.search(self.text, before.start + len(before.text), each.start)
            if broken and (before.own[-1] in ".?!\"')" or at == 1):
                found.append([])
            found[-1].append(at)
        return [each for each in found if self._words(each) > 8] or [list(self.all)]

    def _is_position(self, at: int) -> bool:
        least = 0.35 if _STANCE.search(self.texts[at]) else SURE
        return bool(self.roles.position[at] >= least) and not _NOT_A_CLAIM.search(self.texts[at])

    def _is_reason(self, at: int) -> bool:
        """A whole statement, short enough to quote, and in the body of the argument."""
        roles, text = self.roles, self.texts[at]
        framing = max(roles.position[at], roles.counterclaim[at], roles.conclusion[at])
        is_whole = text[-1] in ".!" and (at < 2 or not self.texts[at - 1][-1].isalpha())
        is_short = len(point_of(text).split()) in QUOTABLE and self.prose.content[at] >= 3
        is_claim = is_whole and is_short and not _NOT_A_CLAIM.search(text) and '"' not in text
        is_own = not (
            _LEANING.match(text) or self._having([at], _OTHER_SIDE, _CONCESSION, _CLOSING)
        )
        return bool(is_claim and is_own and roles.reason[at] >= 0.45 > framing)

    def _quotations(self) -> Iterator[tuple[int, re.Match[str]]]:
        """In an essay that speaks of no source, the marks are around someone's talk."""
        for at in self.all if self.has_set_text or self._having(self.all, _FIGURE, _YEAR) else ():
            if (quoted := _QUOTATION.search(self.texts[at])) and self.roles.evidence[at] > LIKELY:
                yield at, quoted

    def _points(self) -> Iterator[tuple[int, list[int]]]:
        """Each part of the body that argues the writer's side, by its topic sentence."""
        roles, parts = self.roles, self.paragraphs[1:]
        if len(parts) < 2 or self.scattered:  # the writer's paragraphs do not show the points
            firm = [at for at in self.reasons if roles.reason[at] >= LIKELY]
            starts = [at for at in self.all[1:] if at in firm or _LINK.match(self.texts[at])]
            parts = [list(range(*each)) for each in pairwise([*starts, len(self.all)])]
        for places in parts:
            places = [
                at for at in places if roles.conclusion[at] < LIKELY or at < len(self.all) - 6
            ]
            against = self.argument.probabilities["counter"][places[:2]].max(initial=0)
            is_aside = len(places) < 2 and roles.reason[places].max(initial=0) < LIKELY + 0.1
            if is_aside or max(against, roles.conclusion[places].mean()) > 1 - LIKELY:
                continue
            # Any other sentence may be an aside, a proposal or the other side's view.
            topics = [at for at in places[:3] if at in self.reasons]
            topics = [e for e in topics if roles.reason[e] >= LIKELY or _LINK.match(self.texts[e])]
            if topics and self.position not in places:
                yield topics[0], places

    def _likeness(self, at: int, others: Sequence[int]) -> float:
        return float((self.prose.vectors[list(others)] @ self.prose.vectors[at]).mean())

    def _words(self, places: Sequence[int]) -> int:
        return int(self.prose.lengths[list(places)].sum())

    def _beside(self, at: int) -> list[int]:
        return next((each for each in self.paragraphs if at in each), [at])

    def _having(self, among: Sequence[int], *cues: re.Pattern[str]) -> list[int]:
        return [at for at in among if any(cue.search(self.texts[at]) for cue in cues)]

    def thesis(self) -> Iterator[Finding]:
        at, stated = self.position, self.roles.position
        opening = [e for e in self.all if self._words(range(e)) <= 0.4 * self._words(self.all)]
        unstated = stated[opening].max() < UNLIKELY and not self._having(opening, _STANCE)
        divided = self._having([*self.paragraphs[0][:4], *self.paragraphs[-1][-6:]], _DIVIDED)
        if at in divided or (divided and not self._having(self.all[divided[-1] + 1 :], _STANCE)):
            yield Finding("divided_thesis", "thesis", divided[-1])
        elif at is None:
            # An opening may end on its answer with no "I think" or "should".
            is_answered = self.roles.reason[self.paragraphs[0][-1]] >= UNLIKELY
            if not (is_answered or self._having(opening, _STANCE)):
                yield Finding("no_thesis", "thesis", self.paragraphs[0][0])
        elif unstated and at > 3:
            yield Finding("late_thesis", "thesis", at)
        else:
            yield Finding("thesis", "thesis", at)

    def evidence(self) -> Iterator[Finding]:
        """Figures, quotations and research, and whether their source is named."""
        sourced = [_names_a_source(text) for text in self.texts]
        for at, text in enumerate(self.texts):
            is_sourced = any(sourced[max(at - 3, 0) : at + 2])
            if (cited := _UNNAMED_SOURCE.search(text)) and not (is_sourced or _NAME.search(text)):
                yield Finding("unnamed_source", "evidence", at, cited[0])
            figure = _FIGURE.search(text)
            if self.roles.evidence[at] < UNLIKELY and not figure:
                continue
            if at in self.quotations and _SOURCE.search(text):
                if not self._is_dropped_in(at):
                    yield Finding("quotation", "evidence", at, self.quotations[at][1])
            elif (figure or _YEAR.search(text)) and not _SUPPOSING.search(text):
                if figure:
                    yield Finding("figure", "evidence", at, figure[0])
                if not is_sourced:
                    yield Finding("unsourced", "evidence", at)
            elif at in self.quotations and not is_sourced:
                yield Finding("unsourced", "evidence", at)

    def examples(self) -> Iterator[Finding]:
        for at, text in enumerate(self.texts):
            if self.roles.evidence[at] < 1 - LIKELY:
                continue
            if _CITES_TEXT.search(text):
                yield Finding("uses_text", "evidence", at)
            elif _OWN_STORY.search(text) and not self.has_set_text:  # it may be a character's
                yield Finding("own_example", "evidence", at)
            elif _EXAMPLE.match(text) and self.prose.content[at] > 3:
                yield Finding("example", "evidence", at)

    def _is_dropped_in(self, at: int) -> bool:
        """The quotation ends its paragraph."""
        ends = len(self.texts[at][self.quotations[at].end() :].split()) < 4
        return ends and at == self._beside(at)[-1]

    def support(self) -> Iterator[Finding]:
        """The points that most need evidence, from the shortest."""
        near = self.points
        ranked = sorted(near, key=lambda at: self._words(near[at]))
        unquoted = [at for at in ranked if not self._having(near[at], _QUOTE_MARK)]
        if self.has_set_text:
            if not self._having(self.all, _QUOTE_MARK):
                for at in self._having(self.all[1:], _CITES_TEXT):
                    yield Finding("paraphrase", "evidence", at)
                if self.position is not None and not self._having(self.all, _CITES_TEXT, _FIGURE):
                    yield Finding("unused_text", "evidence", self.position)
            uncited = [at for at in unquoted if not self._having(near[at], _SOURCE)]
            yield from (Finding("unquoted_text", "evidence", at) for at in uncited)
            return
        facts = (_ANY_NUMBER, _FIGURE, _SOURCE, _UNNAMED_SOURCE)
        uncited = [at for at in unquoted if not self._having(near[at], *facts)]
        for at in uncited:
            if self._having(near[at], _OWN_LIFE) or len(self._having(near[at], _NAME)) > 1:
                yield Finding("no_source", "evidence", at)
            elif examples := self._having(near[at], _EXAMPLE):
                yield Finding("imagined_example", "evidence", examples[0])
            else:
                yield Finding("general_support", "evidence", at)
        if self.position is not None and not self._having(self.all, _QUOTE_MARK, *facts):
            yield Finding("no_facts", "evidence", self.position)

    def explaining(self) -> Iterator[Finding]:
        for at, quoted in self.quotations.items():
            if self._is_dropped_in(at) and at not in self.paragraphs[0]:
                yield Finding("unexplained_quotation", "explanation", at, quoted[1])
        for places in self.points.values():
            # A quotation of several sentences shows only its closing mark.
            if self.has_set_text and (closed := re.fullmatch(r'([^"]+)"', self.texts[places[-1]])):
                yield Finding("unexplained_quotation", "explanation", places[-1], closed[1])
            for later in places[2:]:
                if max(self._likeness(later, [each]) for each in range(places[0], later)) > SAME:
                    yield Finding("repetition", "explanation", later)
        # The ending that has strayed furthest from the position most needs tying back to it.
        claim = self.paragraphs[0] if self.position is None else [self.position]
        ends = [each[-1] for each in self.points.values() if self.prose.content[each[-1]] > 2]
        for at in sorted(ends, key=lambda at: self._likeness(at, claim)):
            if at < self.all[-1] and not self._having([at], _TIES_BACK, _STANCE, _CLOSING):
                yield Finding("loose_end", "explanation", at)

    def reasoning(self) -> Iterator[Finding]:
        stated = sorted(self.points, key=lambda at: self._words(self.points[at]))
        if stated and self._words(self.points[stated[0]]) < AMPLE:
            yield Finding("brief_reason", "explanation", stated[0])
        body = [each for each in self.paragraphs[1:-1] if len(each) > 2]
        for places in sorted(body, key=self._words)[:1]:
            yield Finding("go_further", "explanation", places[0])
        for at in reversed(stated):
            places = self.points[at]
            if self._words(places) >= AMPLE and self._likeness(at, places[1:] or places) > ALIKE:
                yield Finding("developed_reason", "reasons", at)
        for at in self._having(self.reasons, _CAUSE):
            if self.roles.reason[at] >= LIKELY:
                yield Finding("reason", "reasons", at)

    def counter(self) -> Iterator[Finding]:
        against = self.argument.probabilities["counter"]
        named = self._having(self.all, _OTHER_SIDE)
        granted = named or self._having(self.all, _CONCESSION)
        hinted = granted or self._having(self.all[1:], _OTHER_HAND)
        at = max(granted or self.all, key=against.__getitem__)
        if not granted:
            at = int(self.roles.counterclaim.argmax())
        if against[at] >= (UNLIKELY if granted else LIKELY):
            cue = _OTHER_SIDE.search(self.texts[at]) if named else None
            view = self.texts[at][cue.start() if cue and cue.start() > 30 else 0 :]
            turns = self._having(self.all[at : at + 4], _TURN, _CONCESSION)
            answered = self.argument.probabilities["rebuttal"][turns].max(initial=0) >= UNLIKELY
            if answered:
                yield Finding("rebuttal", "counter", at, view)
            yield Finding("objection", "counter", at, view)
            rest = [each for each in self._beside(at) if each >= at]
            if len(named) < 2 and self._words(rest) < AMPLE and not answered:
                yield Finding("brief_objection", "counter", at, view)
        elif not (hinted or self.explains or against.max() >= UNLIKELY):
            opposed = self.reasons if self.position is None else [self.position]
            yield from (Finding("no_objection", "counter", at) for at in opposed)

    def paragraphing(self) -> Iterator[Finding]:
        longest = max(self.paragraphs, key=self._words)
        inside, words = longest[2:-1], self._words(longest)
        turns = [at for at in inside if _LINK.match(self.texts[at])]
        if len(self.paragraphs) == 1 and words > LONG_PARAGRAPH / 2 and inside:
            breaks = turns or [at for at in self.reasons if at in inside]
            yield Finding(
                "no_paragraphs", "organization", (breaks or inside[len(inside) // 2 :])[0]
            )
        elif turns and words > LONG_PARAGRAPH * min(len(self.paragraphs), 3) / 3:
            yield Finding("long_paragraph", "organization", turns[0], str(words // 10 * 10))
        if len(previews := self._having(self.all, _PREVIEW)) > 1:
            yield Finding("announcing", "organization", previews[1])
        starts = [each[0] for each in self.paragraphs[1:]]
        links = {link[0]: at for at in starts if (link := _LINK.match(self.texts[at]))}
        if self.scattered:
            yield Finding("scattered", "organization", starts[0])
        elif len(links) > 1:
            first, second, *_ = links
            both = f"“{first}” and “{second}”"
            yield Finding("signposts", "organization", links[second], both)
        elif len(starts) > 2:
            yield Finding("paragraphs", "organization", starts[0])

    def ending(self) -> Iterator[Finding]:
        last, concluding = self.paragraphs[-1], self.roles.conclusion
        closes = self._having(last[-3:], _CLOSING) or self._having(last[-3:], _STANCE)
        closes = closes or self._having(last[:1], _CLOSING) or self.roles.position[last].max() > 0.2
        if concluding[last].max() < 1 - LIKELY and not closes:
            yield Finding("no_conclusion", "conclusion", last[-1])
        if self.position is None or self.position in last or self.scattered:
            return
        for at in self._having(last, _STANCE):
            likeness = self._likeness(at, [self.position])
            if concluding[at] >= LIKELY and likeness > 0.7 and self.texts[at][-1] != "?":
                yield Finding("conclusion", "conclusion", at)

    def wording(self) -> Iterator[Finding]:
        if self.text.isupper() and self._words(self.all) > AMPLE / 2:
            yield Finding("all_capitals", "conventions", 0)
        # Where a full stop has no space after it, two sentences look like one.
        single = [at for at in self.all if not re.search(r"[.?!;:\"]", self.texts[at][:-3])]
        lengths = {at: len(WORD.findall(self.texts[at])) for at in single}
        long = sorted((at for at in single if lengths[at] > LONG_SENTENCE), key=lengths.__getitem__)
        for at in long[-1:]:
            count = f"{lengths[at] // 10 * 10} words or more"
            is_severe = len(long) > 2 or lengths[at] > 2 * LONG_SENTENCE
            yield Finding("run_on" if is_severe else "long_sentence", "syntax", at, count)
        words = self.prose.words
        uses = {word: [at for at in self.all if word in words[at]] for word in _VAGUE}
        word = max(uses, key=lambda each: len(uses[each]))
        if len(uses[word]) >= max(OFTEN, len(words) / 6):
            yield Finding("repeated_word", "vocabulary", uses[word][1], word)
