"""A shortlist in the terminal."""

from grader.cli.class_view import class_columns, class_row, say_standing
from grader.cli.rows import Column, print_rows
from grader.cli.terminal import print_json, say, warn
from grader.measurement.ranking import MARGIN, Place, rank
from grader.outputs.concerns import Holds
from grader.store import Store
from grader.text.display import count, listed


def print_ranking(store: Store, top: int | None, *, as_json: bool) -> None:
    ranking = rank(store.results(), top)
    shown = zip(ranking.places, store.results(each.id for each in ranking.places), strict=True)
    if as_json:
        for place, result in shown:
            print_json(result.to_json() | place.to_json())
    elif ranking.places:
        print_rows(
            [Column("Rank", right=True), *class_columns(store.rubric), Column("Standing")],
            [[str(place.rank), *class_row(result), _doubt(place)] for place, result in shown],
        )
        say(
            "Too close to call: one essay's score is inside the other's 90% interval or, with no "
            f"calibration, within {MARGIN:.0%} of the full mark. Your own marks count as exact."
        )
        say_standing(store, Holds(store.results()))
    if top and len(ranking.places) > top:
        warn(f"{len(ranking.places)} are listed, not {top}: the last place is tied.")
    if near := [each.id for each in ranking.near_misses]:
        warn(f"{count(len(near), 'essay')} left off, but too close to call: {listed(near)}.")
    if unranked := [f"{key} ({status})" for key, status in ranking.unranked.items()]:
        warn(f"Not ranked, for want of a score: {listed(unranked)}.")


def _doubt(place: Place) -> str:
    close = f"too close to call ({place.best} to {place.worst})"
    return ", ".join(["tied"] * place.tied + [close] * place.too_close_to_call)
