"""`grader open` and `grader review`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.terminal import ResultsFolder, say

if TYPE_CHECKING:
    from grader.review.server import Server

Port = Annotated[
    int,
    typer.Option(
        min=0, max=65535, show_default=False, help="The port to use. Default: a free one."
    ),
]
NoOpen = Annotated[
    bool, typer.Option("--no-open", "--no-browser", help="Print the address, but open no browser.")
]


def open_(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FOLDER]",
            help="Where your assignments are. Default: this folder, with new ones in results/.",
        ),
    ] = None,
    port: Port = 0,
    no_open: NoOpen = False,
) -> None:
    """Do the whole job in your browser: essays, rubric, grading, checking and handing back.

    Example: grader open
    """
    from grader.review.server import Server
    from grader.workspace.app import application
    from grader.workspace.desk import Desk

    desk = Desk(folder, say)
    server = Server(application(desk), desk.close, desk.root, port)
    try:
        _serve(server, server.address, f"Opened {desk.root}.", no_open)
    finally:
        if desk.is_grading:
            say("Grading was stopped. What was graded is saved: open this again to go on.")
            os._exit(130)  # an ordinary exit would wait for threads that are still reading essays


def review(
    results: ResultsFolder,
    blind: Annotated[
        bool,
        typer.Option("--blind", help="Start with the machine's scores hidden, to calibrate."),
    ] = False,
    port: Port = 0,
    no_open: NoOpen = False,
) -> None:
    """Check, change or accept the grades, on a page that only this computer can open.

    Example: grader review results/ai-grading/essays
    """
    from grader.review.server import ReviewServer
    from grader.store import Store

    with Store(results) as store:
        server = ReviewServer(store, say, port)
        address = server.address + ("&blind=1" if blind else "")
        _serve(server, address, f"Reviewing “{store.rubric.title}”.", no_open)


def _serve(server: "Server", address: str, doing: str, no_open: bool) -> None:
    import signal
    import threading
    import webbrowser

    print(address, flush=True)
    say(f"{doing} Each change is saved at once. Press Ctrl+C to finish.")
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: server.stop())  # the terminal was closed
    if not no_open:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
