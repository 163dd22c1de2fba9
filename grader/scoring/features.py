"""What is stored with each grade, so that calibration never has to read the essay again."""

import math

from grader.records import Features
from grader.scoring.encoder import unit
from grader.scoring.reading import Reading


def features(reading: Reading) -> Features:
    length = sum(len(each.own.split()) for each in reading.sentences)
    meaning = unit(reading.vectors.sum(axis=0))
    return Features(
        {"length": math.log1p(length)}, {"meaning": tuple(round(float(x), 3) for x in meaning)}
    )
