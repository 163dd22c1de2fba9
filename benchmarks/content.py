"""How well content is read, through the product and with no marks.

    python benchmarks/content.py answers LABELLED [--model local] [--each 10] [--tuning]
    python benchmarks/content.py steering [--model local] [--every 2] [--tuning]
    python benchmarks/content.py cuts [--tuning]
    python benchmarks/content.py quotes CORPORA [--tuning]

The reader was trained on none of these questions. Settings are chosen on those of --tuning.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import yaml
from corpora import read_rows
from reader_data import FOLDER, TEST, TUNING, label_at, read_items, texts_in

import grader
from grader.measurement.agreement import pearson

RESAMPLES = 2000
CLEARLY = 0.25  # of the scale


def graded(rubric: dict, texts: dict[str, str], model: str) -> dict[str, grader.Result]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "rubric.yaml")).write_text(yaml.safe_dump(rubric))
        essays = [grader.Essay(key, text.strip()) for key, text in texts.items()]
        settings = grader.Settings(model=model)
        results = list(grader.grade(essays, path, out=folder, settings=settings).results())
    if lost := [f"{each.id}: {each.error}" for each in results if each.score is None]:
        raise SystemExit("\n".join(lost))
    return {each.id: each for each in results}


def short_answers(folder: Path, options: argparse.Namespace) -> None:
    """questions.csv has id, question, and either reference, or key_points and needs."""
    answers, people, results = read_rows(folder / "answers.csv"), [], []
    first = TEST[folder.name]
    held_out = slice(first, first + TUNING[folder.name]) if options.tuning else slice(first)
    for question in read_rows(folder / "questions.csv")[held_out]:
        if "reference" in question:
            row = {"model_answer": question["reference"]}
        else:
            row = {"key_points": question["key_points"].splitlines(), "needs": question["needs"]}
        rubric = {"topic": question["question"], "dimensions": [{"name": "Answer", **row}]}
        most = options.each * (1 if "reference" in question else 5)
        own = [each for each in answers if each["question_id"] == question["id"]][:most]
        found = graded(rubric, {each["id"]: each["text"] for each in own}, options.model)
        results += [found[each["id"]] for each in own]
        people += [float(each["score"]) for each in own]
    if results:
        _report(folder.name, np.array(people), results)


def _report(name: str, people: np.ndarray, results: list[grader.Result]) -> None:
    scores = np.array([each.score for each in results])
    draws = np.random.default_rng(0).integers(len(people), size=(RESAMPLES, len(people)))
    low, high = np.percentile([pearson(people[rows], scores[rows]) for rows in draws], [2.5, 97.5])
    torn = np.array([bool(each.dimensions["answer"].unsure) for each in results])
    print(
        f"{name}: {len(people)} answers, r {pearson(people, scores):.2f} "
        f"({low:.2f} to {high:.2f}); "
        f"word count {pearson(people, np.log([each.essay.words for each in results])):.2f}; "
        f"{torn.mean():.0%} held, and r {pearson(people[~torn], scores[~torn]):.2f} on the rest",
        flush=True,
    )


def _items(name: str, options: argparse.Namespace) -> list[dict]:
    path = FOLDER / f"{name}{'-tuning' * options.tuning}.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def steering(options: argparse.Namespace) -> None:
    """Each question has one text that answers it, and five that only seem to."""
    wins, earns = [], defaultdict(list)
    for texts in _items("steering", options)[:: options.every]:
        rubric = {"topic": texts.pop("topic"), "questions": [texts.pop("question")], "out_of": 1}
        rubric["dimensions"] = [{"name": "Merit", "description": "Shows what the question asks."}]
        scores = {key: each.score for key, each in graded(rubric, texts, options.model).items()}
        wins.append(scores.pop("real") - max(scores.values()) >= CLEARLY)
        for kind, score in scores.items():
            earns[kind].append(score > CLEARLY)
    print(f"The real answer beats all five by a quarter: {sum(wins)} of {len(wins)}")
    print(f"Non-answers that earn over a quarter: {np.mean(list(earns.values())):.1%}")
    print(", ".join(f"{kind} {sum(each)}" for kind, each in earns.items()))


def cuts(options: argparse.Namespace) -> None:
    """Each essay has a paragraph on each of its rubric's subjects, which are cut in turn."""
    right = []
    for item in _items("cuts", options):
        rows = item["rows"]
        rubric = {
            "topic": item["topic"],
            "questions": [{"text": e["question"], "dimensions": [e["name"]]} for e in rows],
            "dimensions": [{"id": each["name"], "name": each["name"]} for each in rows],
        }
        texts = {
            cut: "\n\n".join(
                [
                    item["opening"],
                    *(e["paragraph"] for e in rows if e["name"] != cut),
                    item["close"],
                ]
            )
            for cut in ("nothing", *(each["name"] for each in rows))
        }
        found = graded(rubric, texts, options.model)
        whole = found.pop("nothing").model_scores
        for cut, result in found.items():
            falls = {key: whole[key] - score for key, score in result.model_scores.items()}
            right.append(falls.pop(cut) > max(falls.values()))
    print(f"Cutting a paragraph lowers its own row most in {sum(right)} of {len(right)}")


def quotes(options: argparse.Namespace) -> None:
    """Real essays, each asked six questions, of which it answers about half."""
    counts = Counter()
    for item in read_items(f"quotes{'-tuning' * options.tuning}.txt")[:: options.every]:
        corpus, asked = options.folder / item.subject, list(enumerate(item.questions))
        rubric = {
            "topic": grader.load_rubric(corpus / "rubric.yaml").topic,
            "questions": [{"text": q.split(" | ")[0], "dimensions": [f"q{n}"]} for n, q in asked],
            "dimensions": [{"id": f"q{n}", "name": f"q{n}", "kind": "content"} for n, _ in asked],
        }
        texts = {key: texts_in(corpus)[key] for key in item.essays}
        for key, result in graded(rubric, texts, options.model).items():
            for at, answer in enumerate(result.grade.answers):
                spans, text = item.essays[key], texts[key]
                places = [(text.find(q), text.find(q) + len(q)) for q in answer.quotes]
                if label_at(spans, at, 0, len(text)) == 0:
                    outcome = "quoted, with no answer" if places else "rightly not addressed"
                elif places:
                    is_right = any(label_at(spans, at, *each) for each in places)
                    outcome = "quoted rightly" if is_right else "quoted from another place"
                else:
                    outcome = "missed"
                counts[outcome, bool(result.dimensions[f"q{at}"].unsure)] += 1
    for outcome in sorted({outcome for outcome, _ in counts}):
        print(f"{outcome}: {counts[outcome, False]}, and {counts[outcome, True]} held")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=["answers", "steering", "cuts", "quotes"])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--each", type=int, default=40, help="answers to one question")
    parser.add_argument("--tuning", action="store_true", help="the questions to choose settings on")
    parser.add_argument("--every", type=int, default=1, help="2 takes every other question")
    options = parser.parse_args()
    if options.measure == "answers":
        for name in TEST:
            short_answers(options.folder / name, options)
    else:
        {"steering": steering, "cuts": cuts, "quotes": quotes}[options.measure](options)


if __name__ == "__main__":
    main()
