"""What a reader would point to in an essay's argument and writing.

The fitted models say where to look, but miss too much to prove that a thing is absent. So a finding
is something that can be seen on the page: a count, a figure with no source, a paragraph's end.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from grader.analysis.analyser import Analysis
from grader.analysis.vocabulary import Part, Trait
from grader.text.words import WORD

LIKELY, UNLIKELY = 0.6, 0.25  # probabilities of a role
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
    r"|agree with both|agree and disagree|mixed feelings|pros and cons|partly"
)
_NOT_A_CLAIM = re.compile(
    r"(?i)\?|^(?:do|does|is|are|why|what|how) "
    r"|believes|suggests|imagine|\bis it|whether|my \w+s (?:on|about)"
)
# A sentence that begins so makes no sense without the one before it.
_LEANING = _cue(
    r"it'?s?|they|this|that'?s?|however|but|so|as long|which|because|then|just|i'?m|i am"
)
_CAUSE = _cue(r"b[ea]+cau?se|reason|will|would|could|can|helps?|allows?|makes?|causes?|leads?")
_OTHER_SIDE = _cue(
    r"(?:some|others?|many|most|people|critics|opponents|you|one|they) (?:\w+ ){0,2}"
    r"(?:might|may|would|could|will) (?:\w+ )?(?:say|argue|think|believe|claim|object|disagree)"
    r"|(?:some|others|critics|opponents)(?: \w+)? (?:say|argue|think|believe|claim|object"
    r"|question|disagree)"
)
_CONCESSION = _cue(
    r"^(?:even though|although|sure,)"
    r"|i (?:\w+ )?(?:understand|get|realize|see) (?:that|why|how|where)"
)
_TURN = _cue(r"but|however|yet|still|wrong|not true|although|though|well|actually")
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
_CLOSING = _cue(r"conclu\w+|in (?:the end|short|summary|closing)|all in all|overall|why|hope|so")
_SET_TEXT = _cue(r"article|passages?|excerpt|the text|author|you read")
_SOURCE = _cue(
    r"acc?ording|art[ic]+les?|authors?|auther|passages?|the text|sources?|paragraph|it says"
    r"|(?:says|said)(?=,? (?:that )?\")|(?-i:(?<=\w )[A-Z]\w+) (?:once )?(?:says|said)"
    r"|writes|stated|states(?=,? (?:that|\"))|it states|reported|a report|\w+\. ?(?:com|gov|org)"
    r"|research\w*|stud(?:y|ies) (?:\w+ )?(?:by|of|show\w*|found)|surveys?|polls?"
)
_UNNAMED_SOURCE = _cue(
    r"(?:studies|research|statistics|experts|scientists|surveys) (?:\w+ )?"
    r"(?:shows?|shown|says?|proves?|proven|found)|(?:been|scientifically) proven"
)
_OWN_STORY = _cue(
    r"when i was|i once|my (?:own |personal )+experience|for (?:example|instance),? i (?:was|had)"
    r"|my (?:\w+ )?(?:friends?|brother|sister|cousin|mom|dad|aunt|uncle) (?:was|had|got|\w{3,}ed)"
)
_OWN_LIFE = _cue(r"my(?! opinion| \w* ?reason)|me|myself|i (?:was|had|have|am|used|know|\w{3,}ed)")
_EXAMPLE = _cue(r"for (?:an )?(?:examples?|instances?)|an example")
_IMAGINED = _cue(r"^(?:for (?:an )?(?:example|instance),? (?:if|say|let'?s)|imagine|let'?s say)")
_FIGURE = re.compile(
    r"(?i)(?<![\w.$])(?!1[01]0 ?[%p])\d[\d.,]* ?(?:%|percent|million|billion|out of \d+)"
    r"|\b\d{1,3}(?:,\d{3})+"
)
_YEAR = _cue(r"(?:in|of|since|\d\w*,) (?:1[7-9]|20)\d\d")
_SUPPOSING = _cue(r"if|say|would|could|should|i|my|chance|bet|grades?|probably|sure")
_ANY_NUMBER = re.compile(r"(?i)percent|\d\d|\d ?[%/]|hundred|thousand|illion")
_QUOTE_MARK = re.compile(r"\"|''|(?<!\w)'\w")
# Two long words in small letters tell a quotation from a title.
_QUOTATION = re.compile(r'(?<![\w.?!])" ?(\w[^"]* [a-z]{4,} [^"]* [a-z]{4,}[^"]*)"(?!\w)')
_NAME = re.compile(r"(?<=[a-z,] )@?[A-Z][A-Za-z]|[A-Z]{3}")
_BREAK = re.compile(r"[\n\t]| {3}")
_NEW_CLAUSE = _cue(r"(?:but|so|and) (?:then )?(?:i|we|they|he|she|it|there|this|you) \S+ \w+")
_UNFINISHED = _cue(r"if|when|whenever|although|though|while|that|since")
_VAGUE = ("thing", "things", "stuff", "good", "bad", "nice", "really", "very")


@dataclass(frozen=True)
class Finding:
    kind: str  # a key of phrases.WORDINGS
    about: Part | Trait
    at: int  # the sentence that it stands beside, as a place in the prose
    detail: str = ""  # such as a count, or the words that were found


def findings(analysis: Analysis) -> list[Finding]:
    """For each part, the most useful first."""
    if not analysis.prose.sentences:
        return []
    finder = _Finder(analysis)
    found = [*finder.thesis(), *finder.evidence(), *finder.support(), *finder.reasoning()]
    if analysis.prose.lengths.sum() >= FEWEST_WORDS:
        found += [*finder.counter(), *finder.paragraphing(), *finder.ending()]
    return [*found, *finder.wording()]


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
        self.has_set_text = bool(analysis.rubric.sources or _SET_TEXT.search(analysis.rubric.topic))
        self.texts = [each.own for each in self.prose.sentences]
        self.all = range(len(self.texts))
        self.paragraphs = self._paragraphs()
        # Where nearly every sentence has a line to itself, a paragraph says nothing of a point.
        sizes = [len(each) for each in self.paragraphs]
        self.scattered = len(sizes) > 6 and np.median(sizes) == 1
        self.stated = [at for at in self.all if self._is_position(at)]
        first = [at for at in self.stated if at < self.stated[0] + 4]
        self.position = max(
            self._having(first, _STANCE) or first, key=self.roles.position.__getitem__, default=None
        )
        self.reasons = [at for at in self.all if self._is_reason(at)]
        self.reasons.sort(key=lambda at: -self.roles.reason[at])
        self.arguable = self._having(self.reasons, _CAUSE)
        self.quotations = dict(self._quotations())
        self.points = {} if self.scattered else dict(self._points())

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
        least = 0.35 if _STANCE.search(self.texts[at]) else LIKELY
        return bool(self.roles.position[at] >= least) and not _NOT_A_CLAIM.search(self.texts[at])

    def _is_reason(self, at: int) -> bool:
        """A whole statement, short enough to quote, and in the body of the argument."""
        roles, text = self.roles, self.texts[at]
        framing = max(roles.position[at], roles.counterclaim[at], roles.conclusion[at])
        is_whole = text[-1] in ".!" and (at < 2 or not self.texts[at - 1][-1].isalpha())
        is_short = len(point_of(text).split()) in QUOTABLE and self.prose.content[at] >= 3
        is_claim = is_whole and is_short and not _NOT_A_CLAIM.search(text) and '"' not in text
        return bool(is_claim and roles.reason[at] >= 0.45 > framing) and not _LEANING.match(text)

    def _quotations(self) -> Iterator[tuple[int, re.Match[str]]]:
        """In an essay that speaks of no source, the marks are around someone's talk."""
        for at in self.all if self.has_set_text or self._having(self.all, _FIGURE, _YEAR) else ():
            if (quoted := _QUOTATION.search(self.texts[at])) and self.roles.evidence[at] > LIKELY:
                yield at, quoted

    def _points(self) -> Iterator[tuple[int, list[int]]]:
        """Each reason that opens a paragraph of the body, with the sentences that go with it."""
        roles, body = self.roles, self.paragraphs[1:]
        for places, after in zip(body, [*body[1:], []], strict=False):
            reason = next((at for at in places[:2] if at in self.reasons), None)
            framing = max(roles.conclusion[places].mean(), roles.position[places].max())
            if reason is None or framing > 1 - LIKELY:
                continue
            # Some writers put the support in a paragraph of its own.
            opens = (roles.reason, roles.counterclaim, roles.conclusion)
            goes_on = after and max(each[after[:2]].max() for each in opens) < 1 - LIKELY
            yield reason, [*places, *after] if goes_on else places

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
        divided = self._having([*self.paragraphs[0][:4], *self.paragraphs[-1][-3:]], _DIVIDED)
        if at in divided or (divided and not self._having(self.all[divided[-1] + 1 :], _STANCE)):
            yield Finding("divided_thesis", "thesis", divided[-1])
        elif at is None:
            if unstated:
                yield Finding("no_thesis", "thesis", self.paragraphs[0][0])
        elif unstated and at > 3:
            yield Finding("late_thesis", "thesis", at)
        else:
            yield Finding("thesis", "thesis", at)

    def evidence(self) -> Iterator[Finding]:
        """What is offered as evidence, and whether its source is named."""
        for at, text in enumerate(self.texts):
            around = _UNNAMED_SOURCE.sub("", " ".join(self.texts[a] for a in self._beside(at)))
            is_sourced = _SOURCE.search(around) or re.search(r"\(|[A-Z]{3}", around)
            if (cited := _UNNAMED_SOURCE.search(text)) and not (is_sourced or _NAME.search(around)):
                yield Finding("unnamed_source", "evidence", at, cited[0])
            if self.roles.evidence[at] < UNLIKELY or self.prose.lengths[at] > 1.5 * LONG_SENTENCE:
                continue
            figure = _FIGURE.search(text)
            if at in self.quotations and _SOURCE.search(text):
                yield Finding("quotation", "evidence", at, self.quotations[at][1])
            elif (figure or _YEAR.search(text)) and not _SUPPOSING.search(text):
                if figure:
                    yield Finding("figure", "evidence", at, figure[0])
                if not is_sourced:
                    yield Finding("unsourced", "evidence", at)
            elif at in self.quotations and not is_sourced:
                yield Finding("unsourced", "evidence", at)
            elif _OWN_STORY.search(text) and not self.has_set_text:  # it may be a character's
                yield Finding("own_example", "evidence", at)

    def support(self) -> Iterator[Finding]:
        """The reason that most needs evidence."""
        near = self.points or {at: [*self.all[max(at - 2, 0) : at + 6]] for at in self.reasons}
        ranked = sorted(near, key=lambda at: (at not in self.arguable, self._words(near[at])))
        unquoted = [at for at in ranked if not self._having(near[at], _QUOTE_MARK)]
        claims = self.arguable or self.reasons or self.stated[:1]
        if self.has_set_text:
            unquoted = [at for at in unquoted if not self._having(near[at], _SOURCE)]
            unquoted += [] if self._having(self.all, _QUOTE_MARK) else claims
            unquoted.sort(key=lambda at: len(self._having(self._beside(at), _NAME, _ANY_NUMBER)))
            yield from (Finding("unquoted_text", "evidence", at) for at in unquoted)
            return
        cases = (_ANY_NUMBER, _SOURCE, _UNNAMED_SOURCE, _OWN_LIFE, _EXAMPLE, _IMAGINED, _NAME)
        bare = [at for at in unquoted if not self._having(near[at], *cases)]
        for at in self._having(self.all[2:], _IMAGINED):
            if not self._having(self._beside(at), _OWN_LIFE) and self.roles.evidence[at] > LIKELY:
                yield Finding("imagined_example", "evidence", at)
        yield from (Finding("general_support", "evidence", at) for at in bare)
        cited = (_SOURCE, _UNNAMED_SOURCE, _FIGURE, _YEAR)
        uncited = [at for at in unquoted if self.points and not self._having(near[at], *cited)]
        uncited += [] if any(cue.search(self.text) for cue in cited) else claims
        yield from (Finding("no_source", "evidence", at) for at in uncited)
        body = [each for each in self.paragraphs[1:-1] if self.roles.conclusion[each[0]] < UNLIKELY]
        for places in sorted(body, key=self._words)[:1] if len(body) > 1 else ():
            yield Finding("shortest_paragraph", "evidence", places[0])

    def reasoning(self) -> Iterator[Finding]:
        for at, quoted in self.quotations.items():
            beside = self._beside(at)
            is_last = at == beside[-1] and len(self.texts[at][quoted.end() :].split()) < 4
            if is_last and beside in self.paragraphs[1:-1]:
                yield Finding("unexplained_quotation", "explanation", at, quoted[1])
        for at, quoted in sorted(self.quotations.items(), key=lambda each: -len(each[1][0])):
            yield Finding("key_words", "explanation", at, quoted[1])
        for at in sorted(self.points, key=lambda at: -self._words(self.points[at])):
            if self.roles.reason[at] >= LIKELY and self._words(self.points[at]) >= AMPLE:
                yield Finding("developed_reason", "reasons", at)
        for at in self.arguable:
            if self.roles.reason[at] >= LIKELY:
                yield Finding("reason", "reasons", at)
                yield Finding("untested_reason", "explanation", at)

    def counter(self) -> Iterator[Finding]:
        roles, named = self.roles, self._having(self.all, _OTHER_SIDE)
        granted = named or self._having(self.all, _CONCESSION)
        at = max(granted or self.all, key=roles.counterclaim.__getitem__)
        rest = [each for each in self._beside(at) if each >= at]
        if roles.counterclaim[at] >= (UNLIKELY if named else 0.4 if granted else LIKELY + 0.1):
            cue = _OTHER_SIDE.search(self.texts[at]) or _CONCESSION.search(self.texts[at])
            view = self.texts[at][cue.start() if cue else 0 :]
            turns = self._having(self.all[at : at + 4], _TURN)
            answered = turns and roles.rebuttal[turns].max() >= UNLIKELY
            yield Finding("rebuttal" if answered else "objection", "counter", at, view)
            if len(named) < 2 and self._words(rest) < AMPLE and not answered:
                yield Finding("brief_objection", "counter", at, view)
        elif not named:
            likeliest = [at for at in self.all if roles.position[at] >= UNLIKELY]
            opposed = [*self.arguable, *self.reasons, *likeliest]
            opposed = opposed if self.position is None else [self.position]
            yield from (Finding("no_objection", "counter", at) for at in opposed)

    def paragraphing(self) -> Iterator[Finding]:
        longest = max(self.paragraphs, key=self._words)
        inside, words = longest[2:-1], self._words(longest)
        turns = [at for at in inside if _LINK.match(self.texts[at])]
        turns = turns or [at for at in self.reasons if at in inside]
        if len(self.paragraphs) == 1 and words > LONG_PARAGRAPH / 2 and inside:
            yield Finding("no_paragraphs", "organization", (turns or inside[len(inside) // 2 :])[0])
        elif turns and words > LONG_PARAGRAPH * min(len(self.paragraphs), 3) / 3:
            yield Finding("long_paragraph", "organization", turns[0], str(words // 10 * 10))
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
        if concluding.max() < 0.15 and self.roles.position[last].max() < 0.2 and not closes:
            yield Finding("no_conclusion", "conclusion", last[-1])
        if self.position is None or self.position in last or self.scattered:
            return
        rest = self.text[self.prose.sentences[last[0]].start :].split()
        is_brief = len(last) == 1 and len(rest) < 25 and concluding[: last[0]].max() < UNLIKELY
        if is_brief and concluding[last[0]] >= LIKELY:
            yield Finding("short_conclusion", "conclusion", last[0])
        for at in self._having(last, _STANCE):
            likeness = self.prose.vectors[at] @ self.prose.vectors[self.position]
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
            if place := _place_to_split(self.texts[at]):
                count += f". Try a full stop before “{place} …”"
            is_severe = len(long) > 2 or lengths[at] > 2 * LONG_SENTENCE
            yield Finding("run_on" if is_severe else "long_sentence", "syntax", at, count)
        words = self.prose.words
        uses = {word: [at for at in self.all if word in words[at]] for word in _VAGUE}
        word = max(uses, key=lambda each: len(uses[each]))
        if len(uses[word]) >= max(OFTEN, len(words) / 6):
            yield Finding("repeated_word", "vocabulary", uses[word][1], word)


def _place_to_split(sentence: str) -> str:
    """The opening words of a clause near the middle, where all before it can stand alone."""
    clauses = [
        each
        for each in _NEW_CLAUSE.finditer(sentence)
        if 50 < each.start() < len(sentence) - 50
        if not _UNFINISHED.search(sentence, max(each.start() - 70, 0), each.start())
    ]
    middle = min(clauses, key=lambda each: abs(2 * each.start() - len(sentence)), default=None)
    return middle[0] if middle else ""
