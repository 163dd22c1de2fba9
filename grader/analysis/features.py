"""What is stored with each grade, so that calibration never has to read the essay again."""

from zlib import crc32

from grader.analysis.kinds import language_share
from grader.analysis.reading import Reading
from grader.analysis.targets import targets_of
from grader.domain.grade import Features
from grader.text.numbers import ramp

WORD_CODES = 2**16
MOST_WORDS = 500
OFF_TOPIC = 3.0  # in a class's standard deviations


def features(reading: Reading) -> Features:
    """`quality`, and `argument` where one is asked for, are the scores that raters would give."""
    rubric, found = reading.rubric, {"quality": reading.quality["overall"]}
    if targets_of(rubric).asks_for_reasons:
        found["argument"] = reading.argument_quality
    language = ramp(language_share(rubric), 0.3, 0.85)
    content = sum(rubric.share(each) for each in rubric.dimensions if each.judge_from == "answers")
    rest = language * reading.quality["language"] - OFF_TOPIC * content * (1 - reading.relevance)
    measures = {name: (1 - language) * each + rest for name, each in found.items()}
    measures |= reading.measures
    used = dict.fromkeys(word for each in reading.prose.words for word in each)
    codes = {crc32(word.encode()) % WORD_CODES for word in list(used)[:MOST_WORDS]}
    return Features(
        {name: round(value, 4) for name, value in measures.items()},
        {
            "meaning": tuple(round(value, 3) for value in reading.prose.meaning.tolist()),
            "words": tuple(sorted(codes)),
        },
    )
