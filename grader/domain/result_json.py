"""The object that `--json` prints for an essay. Programs read it, so no name here may change."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from grader.domain.grade import Grade

if TYPE_CHECKING:
    from grader.domain.result import Result


def result_json(result: "Result", *, trace: bool) -> dict[str, Any]:
    essay, grade = result.essay, result.grade or Grade("skipped")
    originals, held, subtotal = result.model_scores, result.held, result.subtotal
    usage = sum((each.grade.usage for each in result.parts.values() if each.grade), grade.usage)
    return {
        "id": essay.id,
        "student": essay.student,
        "source": essay.source,
        "words": essay.words,
        "status": result.status,
        "error": result.error,
        "score": result.score,
        "rubric_score": result.rubric_score,
        "subtotal": subtotal and {"score": subtotal[0], "out_of": subtotal[1]},
        "out_of": result.rubric.out_of,
        "rounded": result.rounded,
        "penalty": result.penalty,
        "penalty_waived": result.penalty_waived,
        "final_score": result.final_score,
        "band": result.band,
        "basis": result.basis,
        "provisional": result.provisional,
        "held": list(held),
        "held_reasons": held,
        "model_score": result.model_score,
        "machine_score": result.machine_score,
        "interval": list(result.shown_interval) if result.shown_interval else None,
        "dimensions": {
            key: {
                "score": each.score,
                "level": result.handout.rows[key].level_name,
                "reason": each.reason,
                "quotes": list(each.quotes),
                "spread": each.spread,
                "judged": each.judged,
                "key_points": [asdict(point) for point in each.key_points],
                "questions": list(each.questions),
                "model_score": originals.get(key),
            }
            for key, each in result.dimensions.items()
        },
        "summary": result.summary,
        "margin": [note.to_json() for note in result.margin],
        "next_steps": result.next_steps,
        "flags": list(result.flags),
        "flag_reasons": result.flags,
        "hidden_text": essay.hidden_text,
        "late": essay.late,
        "days_late": essay.days_late,
        "blank": essay.blank,
        "parts": {name: each.to_json(trace=trace) for name, each in result.parts.items()},
        "withdrawn": result.withdrawn,
        "draft": result.draft,
        "revision": result.revisions[-1].to_json() if result.revisions else None,
        "notes": list(essay.notes),
        "mark": asdict(result.mark) if result.mark else None,
        "transcript": [asdict(turn) for turn in grade.transcript],
        "usage": asdict(usage),
        **({"trace": [asdict(step) for step in grade.trace]} if trace else {}),
    }
