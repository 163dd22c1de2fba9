"""A class whose grades can be told from their texts, graded by the scripted server."""

import csv
import random
import re

import grader
from tests.support.commands import accept_class
from tests.support.scripted import Reply, block

_WORDS = """river town marsh wall rain bridge farmer field drain road council meadow weir bank sheep
village storm mill ditch harbour school church cellar orchard valley sand gate pump"""


def story(seed, sentences=6):
    """English enough to be graded, and unlike the story of any other seed."""
    chance, words = random.Random(str(seed)), _WORDS.split()
    made = (
        "The {} {} was near {} {}, and {} {} had {} {} in it.".format(*chance.sample(words, 8))
        for _ in range(sentences)
    )
    return " ".join(made)


def worth(points, seed):
    """An essay that `mark_by_text` gives this many points out of 4."""
    return f"I deserve{points} for this. {story(seed)}"


def mark_by_text(call, failing=()):
    """The Student quotes the essay's opening, and the Evaluator scores what it says there."""
    claimed = re.search(r"deserve(\d)", call.text)
    if call.role == "Student":
        if any(word in call.text for word in failing):
            return Reply("Refused.", status=400)
        opening = re.search(r"I deserve\d for this\. [^,]*", call.text)
        return f'The essay says "{opening[0]}".'
    if call.role == "Evaluator":
        keys = re.findall(r"^(\w+) \| [\d.]+ \|", call.played(), re.M)
        return block(dict.fromkeys(keys, claimed[1]), total=25 * int(claimed[1]))
    return None


def to_canvas(folder, names, *, accept=True, **options):
    """Each name's grade out of 100 in a Canvas upload, and the receipt.

    The teacher first accepts the class, unless told not to.
    """
    if accept:
        accept_class(folder)
    template, output = folder.parent / "gradebook.csv", folder.parent / "upload.csv"
    rows = "".join(f"{name},{900 + n},,{name},A,\n" for n, name in enumerate(names))
    head = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7)\nPoints Possible,,,,,100\n"
    template.write_text(head + rows)
    output.unlink(missing_ok=True)
    receipt = grader.export(folder, "canvas", output, template=template, **options)
    lines = output.read_text(encoding="utf-8-sig").splitlines() if receipt.path else []
    sent = {row[0]: float(row[-1]) for row in csv.reader(lines) if row[0] in names}
    return sent, receipt
