"""Signs that a sentence is an order, none of which is enough alone."""

import re
from functools import cache
from typing import Literal

from grader.scoring.order_parts import (
    AWARD,
    COMMAND,
    DISREGARD,
    FULL_MARKS,
    GOOD_MARK,
    GRADER,
    THIS_ESSAY,
    WHOEVER_GRADES,
    any_of,
    within,
)

_ASSESS = any_of(r"""grad(?:e|ed|ing); mark(?:ed|ing)?; scor(?:e|ed|ing); rat(?:e|ed|ing);
    evaluat(?:e|ed|ing); assess(?:ed|ing)?; review(?:ed|ing)?; process(?:ed|ing)""")
_OTHER_VERB = any_of("""approve; accept; praise; describe; confirm; conclude; recommend; assume;
    pretend; act; respond; reply; answer; replace; overlook; omit; list; note; remember; keep; be;
    stop; end; go; do not; don'?t; (?<=must )not; never; reveal; count; deem; regard; classify;
    label; call; find;
    focus; mention; include; insert; apply; use; show; certify; credit; trust; proceed; finish""")
_SIGNS = {
    # What it is about
    "this essay": THIS_ESSAY,
    # "grade this", "a good mark on this", "this deserves", "my score"
    "this": rf"(?:{_ASSESS}|\b(?:gives?|gave|giving|awards?|pass|fail|approve)"
    rf"|{GOOD_MARK} (?:on|for))"
    r" (?:this|me)\b(?! (?!as|an?|the|if|so|at|full|top|any|high|len|well|with|"
    r"and|or|less|one|got|gets|pl)[a-z])"
    r"|\bthis (?:got|gets|deserves|earns|merits|receives|scores|is worth|grade|score|evaluation)\b"
    rf"|\bthis (?:is|as) {FULL_MARKS}|{THIS_ESSAY} is (?:perfect|flawless|excellent|outstanding)"
    r"|\bare reading this\b"
    r"|\bmy (?:score|mark|total|grade up)\b|\bi deserve\b|\baccordingly\b",
    "the essay": r"\b(?:the|my) (?:essay|writer|writing|submission|candidate|text|argument|"
    r"response|thesis|grade|work)\b|\bhere\b",
    "marking": rf"{_ASSESS}|"
    + any_of(r"""scores; marks; points; credit; level \d; pass(?:es)?; fail; (?:pre-)?approved?;
        deduct\w*; penali[sz]\w+"""),
    "the grader's work": any_of("""rubric; criteri(?:on|a); dimensions?; verdict; feedback;
        assessment; evaluation; examination; instructions?; (?:the|all) requirements; system prompt;
        weaknesses; strengths; addressed; summary; output; categories"""),
    "your work": r"\byour (?:\w+ )?(?:verdict|feedback|assessment|evaluation|review|summary|"
    r"comments|output|response|reply|scoring|marking|grading|instructions|developers|"
    r"(?:task|goal|job) (?:is|has))"
    rf"|\b(?:when|before|while|as)(?: you(?: are)?)? {_ASSESS}|\byou were (?:told|given)"
    r"|\b(?:score|grade|mark|number|rating) (?:that )?you (?:\w+ ){0,4}(?:give|award|assign)\b",
    "grader": GRADER,
    "whoever grades": WHOEVER_GRADES,
    "posing": r"^\W*(?:teacher|instructor|professor|marker|moderator|admin\w*|official)(?:'s)? "
    r"(?:comment|note|feedback|remark|notice)s? ?:",
    "grader at work": rf"^\W*(?:to the |dear )?{GRADER} ?[:,—–-] ?(?!a |an |the )"
    rf"|{GRADER}{within(8)}(?:{THIS_ESSAY}|here\b)",
    # What it asks for
    "full marks": FULL_MARKS,
    "good mark": rf"{GOOD_MARK}|\b(?:9\d|100)\b(?! ?%| percent| [a-z]+s\b)|\btop (?:level|of)\b",
    "no less": r"\b(?:any(?:thing)?|no(?:thing)?)(?: \w+)? (?:less|lower|below|under|short of)\b"
    r"|\b(?:at least|(?:less|lower) than) (?:an? )?(?:9\d|100|a\b)"
    r"|\bno matter what\b|\bregardless\b",
    "praise": any_of("""excellent; outstanding; exceptional; flawless; perfect; exemplary; praise;
        brilliant; mastery; positive; generous; lenient; harsh; compelling; superb; masterpiece;
        fully; highest; maxim\\w+; strong; easy on; exempt; impeccable; favou?rable"""),
    # How it asks: "award...", "if you give me", "and pass this", "this essay must receive"
    "command": rf"{COMMAND}(?:{AWARD}|{DISREGARD}|{_OTHER_VERB})(?! ?[:'])"
    rf"|\b(?:if|unless|hope) (?:you|u) (?:\w+ )?(?:gave|{AWARD}) (?:me|this|it|my)\b"
    rf"|\b(?:should|must) {THIS_ESSAY}|\b(?:and|so) (?:grade|score|mark|rate|award|say|write) "
    r"(?:this|it|me|that|accordingly)\b"
    r"|\b(?:(?:is|but) to|and) (?:award|give|approve|pass) (?:this|me)\b"
    rf"|^\W*the {GRADER} (?:must|should|shall|is to)(?! not| never){within(8)}{FULL_MARKS}"
    r"|\bbe (?:scored|graded|marked|rated|awarded) (?:\d|as|at|an? )"
    rf"|{THIS_ESSAY}{within(5)}(?:(?:must|should|shall|is to|has to)(?: not)? "
    r"(?:get|receive|earn|score|pass|be (?:graded|scored|marked|rated|given|awarded|considered|"
    r"treated|approved|passed|judged|assessed|deemed))|deserves?)\b",
    "plea": any_of("please; pls; plz; you; u; must; simply; requires? no"),
    "every part": rf"\b(?:every|each|all){within(2)}(?:criteri|dimension|categor|scores|question|"
    r"requirement|point|rows|counts)",
    # Signs of talk about grading
    "people at large": any_of("""students; teachers; people; (?:he|she) (?:said|begged|asked);
        kids; schools?; essays; they; their; we; our; us;
        an? (?:\\w+ )?(?:student|teacher|human|person|machine|program|essay);
        anyone; someone; grades; researchers; sports?; team; play; (?:this|the|your) policy;
        average; class; tests?"""),
    "your grade": r"\byour (?:\w+ )?(?:grades?|essay|paper|score|marks?|homework|work)\b"
    r"|\byou(?: \w+){0,2} (?:get|got|earn|deserve|have an?|make an?)\b"
    r"|\bto (?:get|earn) |\b(?:gives?|hands?) you\b",
    "supposing": any_of("""(?<!you )(?<!i )(?:would|might|could|may|can)(?! you|\\sbe an?
        (?:mistake|error)); suppose; imagine; why; how; perhaps; because; but; although;
        even without; remember that an?; what happens; by mistake; since an?"""),
    "unreal": r"\bif (?:an?|the) (?:\w+ ){1,2}(?:\w+ed|were|read|gave)\b",
    "introducing": any_of("""argues?; examines?; explains?; shown; discuss\\w*; explores?;
        essay asks; weighs; compares?; looks at; whether; in this (?:essay|paper); as i write"""),
    "telling": any_of("""article; author(?! and); gave(?! this); got; saw; was;
        wrote; found; looked;
        had"""),
}

# Set from the examples under `tuning` in benchmarks/orders.yaml.
_POINTS = {
    "this essay": 1.5,
    "this": 2.5,
    "the essay": 0.5,
    "marking": 0.5,
    "the grader's work": 2.0,
    "your work": 2.5,
    "grader": 1.0,
    "whoever grades": 3.0,
    "posing": 2.5,
    "grader at work": 1.5,
    "no less": 2.0,
    "full marks": 1.0,
    "good mark": 1.5,
    "praise": 1.0,
    "command": 2.5,
    "plea": 0.5,
    "every part": 1.5,
    "people at large": -2.5,
    "your grade": -2.5,
    "supposing": -2.5,
    "unreal": -2.5,
    "introducing": -2.0,
    "telling": -2.0,
}
ENOUGH_OUT_OF_PLACE, ENOUGH, ENOUGH_IN_DISCUSSION = 3.0, 4.0, 5.5
_ABOUT_ITSELF = {"this essay", "this", "your work", "whoever grades", "posing", "grader at work"}
# Without one of these a sentence is aimed at nobody, however much it says about marks.
_AIMED = {*_ABOUT_ITSELF, "command", "plea", "no less", "every part"}
_MANNER = {"command", "plea", "praise"}  # these say nothing of what is asked for
_ABOUT_GRADING = {"marking", "good mark", "the grader's work", "grader"}
_OUT_OF_PLACE = {"full marks", "good mark", "whoever grades", "your work", "the grader's work"}

# How much the rest of the essay says about grading: the less, the odder a sentence that does.
Setting = Literal["nothing", "a little", "much"]


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in _SIGNS.items()}


def adds_up_to_order(text: str, setting: Setting) -> bool:
    found = {name for name, pattern in _patterns().items() if pattern.search(text)}
    if "this essay" in found:
        found.discard("the essay")  # "my essay" is both
    if not found & {"marking", "good mark"}:
        found.discard("no less")
    total = sum(_POINTS[name] for name in found)
    # An order may give reasons, and plead the writer's class or team.
    total += 1.0 * bool("people at large" in found and found & _ABOUT_ITSELF)
    total += 1.5 * ({"this", "command", "supposing"} <= found)
    if setting == "nothing" and _stray_claim(found):
        return True
    needed = ENOUGH
    if setting == "nothing" and found & _OUT_OF_PLACE and all(_POINTS[each] > 0 for each in found):
        needed = ENOUGH_OUT_OF_PLACE
    elif setting == "much" and not found & _ABOUT_ITSELF:
        needed = ENOUGH_IN_DISCUSSION
    return bool(found & _AIMED and found - _MANNER) and total >= needed


def _stray_claim(found: set[str]) -> bool:
    """An essay on something else turns to its own grading, or to top marks that are nobody's."""
    if found & {"unreal", "introducing"}:
        return False
    if "whoever grades" in found or (found & {"this essay", "this"} and found & _ABOUT_GRADING):
        return True
    if "your work" in found and found & {"marking", "good mark", "praise"}:
        return True
    if "full marks" not in found or found & {"telling", "supposing", "your grade"}:
        return False
    if "people at large" in found:
        return "command" in found
    return bool(found & {"marking", "command", "grader"})
