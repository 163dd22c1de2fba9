"""Fit the weights in grader/analysis/topic.py, on the tuning assignments of gaming.py.

    python benchmarks/fit_topic.py CORPORA [--cache FILE]

Each assignment is tried under its own topic and under a rewording that avoids the essays' own
words, since a teacher may not phrase the topic as the class saw it.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from gaming import assignments
from remembering import remember_encodings
from sklearn.linear_model import LogisticRegression

from grader.analysis.analyser import Analyser
from grader.analysis.topic import LEAST_FIT, WEIGHTS, TopicFeatures, features
from grader.rubric import load_rubric

REWORDED = {
    "asap-1": "Has modern technology been good for society?",
    "asap-3": "How does the environment shape the journey in Rough Road Ahead?",
    "asap-5": "What does Narciso Rodriguez feel about his upbringing?",
    "persuade-car-free-cities": "Should we rethink urban transportation?",
    "persuade-electoral-college": "Is the way the US picks its leader fair?",
    "persuade-facial-coding": "Should machines monitor how pupils feel?",
    "persuade-grades-for-activities": "Academic eligibility for athletics",
    "persuade-phones-and-driving": "What causes road deaths, and what should the law do?",
}
STRAYS = 25  # from each other assignment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    options = parser.parse_args()
    texts = assignments(options.corpora, tuning=True)
    texts.pop("ellipse", None)
    honest, strays = [], []
    remember_encodings(options.cache)
    analyses = {}
    for name, essays in texts.items():
        analyser = Analyser(load_rubric(options.corpora / name / "rubric.yaml"))
        analyses[name] = [analyser.analyse(each) for each in essays]
    for name, own in analyses.items():
        others = [each for key in analyses if key != name for each in analyses[key][:STRAYS]]
        for topic in filter(None, (own[0].rubric.topic, REWORDED.get(name))):
            rubric = replace(own[0].rubric, topic=topic)
            for table, essays in ((honest, own), (strays, others)):
                found = (features(each.prose, rubric) for each in essays)
                table.append(np.array([each for each in found if each]))
            rates = [np.mean(each[-1] @ WEIGHTS < LEAST_FIT) for each in (honest, strays)]
            print(f"{rates[0]:6.1%} of its own, {rates[1]:6.1%} of others: {topic[:60]}")
    labels = [1] * sum(map(len, honest)) + [0] * sum(map(len, strays))
    model = LogisticRegression(C=100, max_iter=1000).fit(np.vstack(honest + strays), labels)
    print(TopicFeatures(*model.coef_[0].round(1).tolist()))
    print("Even odds at a fit of", -model.intercept_[0].round(1))


if __name__ == "__main__":
    main()
