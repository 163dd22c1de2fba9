"""The same class and rubric through autorubric. `cost.py` runs this in autorubric's environment."""

import asyncio
import csv
import json
import os
import sys
from pathlib import Path


def ordinal(name, weight, requirement, labels):
    options = [{"label": text, "value": n / (len(labels) - 1)} for n, text in enumerate(labels)]
    shape = {"scale_type": "ordinal", "options": options}
    return {"name": name, "weight": weight, "requirement": requirement, **shape}


def criteria(rubric):
    """Our five dimensions, and our three criteria as judgments that carry no weight."""
    for each in rubric["dimensions"]:
        labels = [level["descriptor"] for level in reversed(each["levels"])]
        yield ordinal(each["id"], each["weight"], each["description"], labels)
    for each in rubric["criteria"]:
        requirement = "; ".join([*each["look_for"], *each["examples"]])
        yield ordinal(each["name"], 0, requirement, [f"Level {n}" for n in range(5)])


def main(sheet, rubric_file, url, mode, slots):
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # or the import fetches a price list
    from autorubric import LLMConfig, Rubric, RubricDataset, evaluate
    from autorubric.graders import CriterionGrader

    rubric = json.loads(Path(rubric_file).read_text())
    essays = RubricDataset(
        prompt=rubric["topic"], rubric=Rubric.from_dict(list(criteria(rubric))), name=mode
    )
    with Path(sheet).open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            essays.add_item(row["text"], row["id"])
    model = LLMConfig(
        model="openai/scripted", api_base=url, api_key="none", max_parallel_requests=int(slots)
    )
    judge = CriterionGrader(judge_model_config=model, llm_calls=mode, seed=1)
    results = asyncio.run(evaluate(essays, judge, show_progress=False)).item_results
    if any(entry.error for item in results for entry in item.report.report):
        sys.exit("autorubric could not read the scripted replies.")


if __name__ == "__main__":
    main(*sys.argv[1:])
