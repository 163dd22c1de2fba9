"""Whether a remark gives some quoted words as the essay's, or only offers or mentions them.

The cues are English. Where there is none, the caller says which it is likelier to be.
"""

import re

_ATTRIBUTED = r"""(?<!if[ ])(?<!so[ ])(?<!can[ ])(?<!could[ ])(?<!sure[ ])(?<!time[ ])
      \b(?:you|it|essay|writer|student)[ ](?:also[ ]|only[ ]|then[ ])?
      (?:say|said|wr[io]te|cite|quote|mention|claim|state|argue|call|use|open|begin|end)[sd]?\b
    | ^\W*(?:says|cites|quotes)\b"""
# The words just before a place in the essay, as in 'Add a reason after "…"'.
_POINTED_AT = r"""\b(?:after|before|beside|behind|about|for|from|in|(?<!instead[ ])(?<!lines[ ])of
    | change|replace|swap|cut|delete|remove|split|fix|revise|rewrite|expand|move|explain|support
    | your[ ](?:\w+[ ]){0,2}(?:sentence|phrase|line|words?|claim|point|quotation))\W*$"""
_OFFERED = r"""\b(?:try|trying|add|adding|insert|consider|ask|imagine|suppose|instead|rather[ ]than
    | can|could|may|might|should|would|needs?|mean|meant|next[ ]time|if|make[ ]sure|so[ ]it)\b
    | \W*\b(?:start|begin|open)[ ]your(?:[ ]\w+){0,2}[ ](?:sentence|line)\W*$
    | (?:^|[,:;]|\b(?:and|then|or))\W*(?:write|say|use|start|begin|open|end|close|finish|put|link
      | join|introduce|think|answer|change|replace|rewrite|make|give|name|show|tell)\b
    | (?:\bnever|\bnot|n['’]t)[ ](?:say|write|use|include)
    | \b(?:no|without|lacks?|missing)\b(?:[ ]an?|.*\b(?:like|such[ ]as))?\W*$"""
_CUE = re.compile(
    f"(?P<attributed>{_ATTRIBUTED})|(?P<place>{_POINTED_AT})|{_OFFERED}", re.I | re.VERBOSE
)
_LISTED = re.compile(r"[\s,]*(?:and|or)?\s*", re.I)
_IN_ITS_PLACE = re.compile(r"\W*(?:to|for|with|as|into|not|is|becomes|→|->|\()\W*", re.I)
_WOULD_DO = re.compile(
    r"[\s,]*(?:(?:would|could|might|will)\b(?! be \w+ (?:with|if))"
    r"|(?:is|reads|works) (?:\w+er\b|more))",
    re.I,
)


def is_attributed(before: str) -> bool:
    """In so many words, as by "You write"."""
    cues = list(_CUE.finditer(before))
    return bool(cues and cues[-1]["attributed"])


def is_claimed(before: str, after: str, previous: bool | None, *, otherwise: bool) -> bool:
    """`before` and `after` are the sentence's words as far as any other quotation.

    `previous` is the answer for the sentence's last quotation, if it has had one.
    """
    if previous is not None and _LISTED.fullmatch(before):
        return previous
    if previous is not None and _IN_ITS_PLACE.fullmatch(before):
        return False
    if cues := list(_CUE.finditer(before)):
        return bool(cues[-1]["attributed"] or cues[-1]["place"])
    return otherwise and not _WOULD_DO.match(after)
