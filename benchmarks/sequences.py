"""Random sequences of drafts, marks, overrides, standards, rubric edits and exports.

python -m benchmarks.sequences [COUNT [FIRST_SEED]]

`tests/support/term.py` says what must hold after every step. The verdicts are made up, and the
folder's report and scores.csv, which no check reads, are not kept up to date.
"""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from unittest.mock import MagicMock, patch

from tests.support.term import Term

LENGTH = 15


def main(count=1000, first=0):
    tally, broken = Counter(), []
    for done, seed in enumerate(range(first, first + count), 1):
        unread = {"write_report": MagicMock(), "write_scores": MagicMock()}
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.multiple("grader.outputs.refresh", **unread),
        ):
            term = Term(Path(folder), seed)
            try:
                term.walk(LENGTH)
            except Exception:
                print(f"Seed {seed}: {traceback.format_exc(limit=-3)}", flush=True)
                broken.append(seed)
            tally += term.tally
        if done % 25 == 0 or done == count:
            print(f"{done} sequences, {len(broken)} broken. Checked: {dict(tally)}", flush=True)
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
