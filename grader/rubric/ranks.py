"""How good a level is, going by its name alone."""

import re

# From worst to best. The first rank that matches wins, so "below standard" is not "standard".
_RANKS = (
    r"missing|absent|none|zero|nil|no (evidence|marks?|points?|credit|attempt)"
    r"|not (submitted|attempted|addressed)"
    r"|(far|well) below|fail\w*|unacceptable|unattempted|not applicable|did not (do|submit)",
    r"poor|weak|begin\w+|novice|inadequate|insufficient|unsatisfactory|minimal|limited|below|low"
    r"|not yet|not met|does(?: not|n.t)|needs|emerging|incomplete|ineffective|lacking|must fix"
    r"|deficient|undeveloped|rudimentary",
    r"developing|approach\w+|partial\w*|basic|fair|apprentice|working|progressing|nearly|marginal"
    r"|half (marks|credit)",
    r"satisfactory|adequate|acceptable|average|pass|medium|competent|sufficient|moderate"
    r"|ok|okay",
    r"good|proficient|meet\w*|met|secure|merit|expected|effective|achieved|skilled|solid|expanding",
    r"strong|accomplished|above|high|great",
    r"excellent|exemplary|advanced|outstanding|exceed\w*|distinguished|distinction|master\w*"
    r"|exceptional|exemplifying|superior|expert|superb|stellar|awesome|wow|perfect"
    r"|extending|sophisticated|full (marks|credit)|greater depth",
)
# These are common in descriptors too, so they rank only when they stand alone.
_HOW_OFTEN = {
    "never": 0,
    "rarely": 1,
    "seldom": 1,
    "sometimes": 2,
    "often": 4,
    "usually": 4,
    "always": 6,
}
_LETTER = re.compile(r"(?:grade )?([a-f])([+−-]?)(?: ?(?:/|to|or|–) ?[a-f][+−-]?| range)?")
_BESIDE_A_RANK = (
    r"expectations?|standards?|improvement|work|meet|very|highly|somewhat|mostly|not|the|to|or|and"
    r"|level|grade|credit|marks|paper|essay|response|proficiency|performance|range|yet|revision"
    r"|score|some|development|significant|major|[a-f]|\d+"
)


def is_rank(name: str) -> bool:
    """It is nothing but a level's name."""
    return rank_of(name) is not None and not _has_other_words(name)


def _has_other_words(name: str) -> bool:
    others = re.sub(rf"\b({'|'.join(_RANKS)}|{_BESIDE_A_RANK})\b", "", name.lower())
    return any(map(str.isalpha, others)) and name.lower() not in _HOW_OFTEN


def rank_of(name: str) -> float | None:
    name = re.sub(r"(?<=\w) *\(.*\)$", "", name.lower())
    if name in _HOW_OFTEN:
        return _HOW_OFTEN[name]
    if letter := _LETTER.fullmatch(name):
        return "fedcba".index(letter[1]) + {"+": 0.3, "-": -0.3, "−": -0.3, "": 0}[letter[2]]
    if len(name.split()) > 4 and _has_other_words(name):
        return None
    if below := re.fullmatch(r"below (emerging|beginning|basic)", name):
        return (rank_of(below[1]) or 1) - 0.5
    if re.search(r"\b(very (good|solid)|above average|highly \w+)\b", name):
        return 5
    ranks = (place for place, words in enumerate(_RANKS) if re.search(rf"\b({words})\b", name))
    return next(ranks, None)
