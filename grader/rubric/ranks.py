"""How good a level is, going by its name alone."""

import re

# From worst to best. The first rank that matches wins, so "below standard" is not "standard".
_RANKS = (
    r"missing|absent|none|no (evidence|marks|credit|attempt)|not (submitted|attempted|addressed)"
    r"|(far|well) below|fail\w*|unacceptable",
    r"poor|weak|begin\w+|novice|inadequate|insufficient|unsatisfactory|minimal|limited|below|low"
    r"|not yet|not met|does not|needs|emerging|incomplete|ineffective",
    r"developing|approach\w+|partial\w*|basic|fair|apprentice|working|progressing|nearly|marginal",
    r"satisfactory|adequate|acceptable|average|pass|medium|competent",
    r"good|proficient|meet\w*|met|secure|merit|expected|effective|achieved|skilled",
    r"strong|accomplished|above|high",
    r"excellent|exemplary|advanced|outstanding|exceed\w*|distinguished|distinction|master\w*"
    r"|exceptional|superior|expert|extending|full marks|greater depth",
)


def rank_of(name: str) -> float | None:
    name = name.lower()
    if letter := re.fullmatch(r"(?:grade )?([a-f])([+-]?)", name):
        return "fedcba".index(letter[1]) + {"+": 0.3, "-": -0.3, "": 0}[letter[2]]
    if len(name.split()) > 4:
        return None
    if re.search(r"\b(very good|above average|highly \w+)\b", name):
        return 5
    ranks = (place for place, words in enumerate(_RANKS) if re.search(rf"\b({words})\b", name))
    return next(ranks, None)
