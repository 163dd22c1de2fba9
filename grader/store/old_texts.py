"""Knowing a hand-in as the text that an earlier release stored for it.

Those releases put [Name] for a name, and marked neither block quotations nor powers. Such a text
keeps its stored form, and with that its grades, its marks and the replies that were paid for.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.domain.essay import Essay
from grader.domain.rubric import Rubric
from grader.intake.scripts import cut_into_answers
from grader.store.origins import StoredEssay
from grader.text.names import spellings

_UNMARKED = re.compile(r"""[“”"^]|(?<!\w)['‘’]|['‘’](?!\w)|^> """, re.MULTILINE)


def as_stored(essays: Sequence[Essay], held: Sequence[StoredEssay], rubric: Rubric) -> list[Essay]:
    """An exam's scripts come back cut into answers, which is the form in which they are stored."""
    drafts = {each.essay.id: (each.essay, *each.others) for each in held}
    handed = {each.id for each in essays}
    absent = [each.essay for each in held if each.essay.id not in handed]  # it may be renamed
    essays = [_in_stored_form(each, drafts.get(each.id, absent)) for each in essays]
    if not rubric.parts:
        return essays
    scripts = cut_into_answers(essays, rubric.parts)
    for script in scripts:
        for name, answer in script.answers.items():
            earlier = [d.answers[name] for d in drafts.get(script.id, ()) if name in d.answers]
            script.answers[name] = _in_stored_form(answer, earlier)
    return scripts


def _in_stored_form(essay: Essay, drafts: Sequence[Essay]) -> Essay:
    for stored in drafts:
        if stored.text == essay.text:
            break
        if not stored.as_written and _reads_as(essay, stored):
            return replace(essay, text=stored.text, as_written=False)
    return essay


def _reads_as(essay: Essay, stored: Essay) -> bool:
    text, (first, *rest) = (
        _UNMARKED.sub("", essay.text),
        _UNMARKED.sub("", stored.text).split("[Name]"),
    )
    if not (rest and text.startswith(first)):
        return text == first and not rest
    # Each name ends where the next piece first fits, so that no search can run long.
    pattern = "".join(f"(?>(.{{1,200}}?){re.escape(each)})" for each in rest[:-1])
    found = re.fullmatch(f"{pattern}(.{{1,200}}){re.escape(rest[-1])}", text[len(first) :])
    said = (essay.student, essay.id, *essay.aliases, stored.student, stored.id)
    known = " ".join(spellings(" ".join(filter(None, said))))
    return found is not None and all(
        len(word) == 1 or any(each in known for each in spellings(word))
        for name in found.groups()
        if not re.fullmatch(r"\S*[\d@]\S*", name)
        for word in re.findall(r"[^\W_]+", name)
    )
