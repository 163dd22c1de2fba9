"""`grader show`"""

from typing import Annotated

import typer

from grader.cli.terminal import ResultsFolder, command, print_json, say
from grader.errors import GraderError


def show(
    results: ResultsFolder,
    essay_id: Annotated[
        str | None, typer.Argument(metavar="[ESSAY_ID]", help="One essay, in full.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object an essay.")] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Every reply as written, rejected ones too.")
    ] = False,
    drafts: Annotated[
        bool, typer.Option("--drafts", help="What changed between drafts, and what it earned.")
    ] = False,
    rank: Annotated[
        bool, typer.Option("--rank", help="Best first, with ties and close calls marked.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Rank, and list only the best N.")
    ] = None,
) -> None:
    """Show a class's scores, or one essay's examination.

    Example: grader show results/ai-grading/essays okafor --trace
    """
    from grader.cli.class_view import print_class, say_standing
    from grader.cli.drafts_view import show_drafts
    from grader.cli.essay_view import print_essay, print_trace
    from grader.cli.rank_view import print_ranking
    from grader.outputs.concerns import Holds
    from grader.outputs.refresh import catch_up
    from grader.store import Store

    if (rank or top) and (essay_id or trace or drafts):
        raise GraderError("--rank lists the class. Leave out ESSAY_ID, --trace and --drafts.")
    with Store(results) as store:
        catch_up(store)
        if rank or top:
            print_ranking(store, top, as_json=as_json)
            return
        ids = None if essay_id is None else [essay_id]
        if drafts:
            show_drafts(store, ids, as_json=as_json)
            return
        if as_json:
            for result in store.results(ids, withdrawn=True):
                print_json(result.to_json(trace=trace))
            return
        if ids or trace:
            for result in store.results(ids):
                if trace:
                    print_trace(result)
                print_essay(result, examination=not trace)
        else:
            print_class(store.results(withdrawn=True), store.rubric)
        say(f"Engine: {store.setup.engine}.")
        say_standing(store, Holds(() if ids else store.results()))
        if ids is None:
            say(f"One essay in full: {command('show', results)} ESSAY_ID")
