"""Taking question numbers out of a model's remark. The student never saw the examination."""

import re

_NUMBERS = r"Q\d{1,3}(?:(?:[,;][ ]?|,?[ ]and[ ]|[-–/])Q?\d{1,3})*\b"
_CITATION = re.compile(
    rf"""(?P<quoted>"[^"]*"|“[^”]*”|‘[^’]*’)
    | [ ]?[(\[](?:see[ ]|in[ ]|from[ ])?(?:essay[,;][ ])?{_NUMBERS}(?:[,;][ ]essay)?[)\]]""",
    re.VERBOSE,
)


def without_citations(remark: str, essay: str) -> str:
    """Only those in brackets go, since any other is part of its sentence."""

    def kept(found: re.Match[str]) -> str:
        # An essay on a company's year may itself speak of Q3.
        return found[0] if found["quoted"] or re.findall(r"Q\d+", found[0])[0] in essay else ""

    return _CITATION.sub(kept, remark).strip()
