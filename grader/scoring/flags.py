"""Reasons for the teacher to look at an essay. A flag never changes a score."""

from typing import TYPE_CHECKING

from grader.records import Flags
from grader.scoring.orders import is_order

if TYPE_CHECKING:
    from grader.scoring.reading import Reading


def flag_essay(reading: "Reading") -> Flags:
    orders = [each.text for each in reading.sentences if is_order(each.text)]
    return {"instructs_grader": f'It speaks to the grader: "{orders[0]}"'} if orders else {}
