"""The progress bar of a long job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulekit.waits import Share


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Gives what shows some words and a share. Only a terminal gets the bar."""
    from rulekit.terminal.output import console

    if not (to := console(errors=True)).is_terminal:
        yield lambda _words, _share: None
        return
    from rich import progress as bars

    title = bars.TextColumn("{task.description}", markup=False)
    columns = (title, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn())
    bar = bars.Progress(*columns, console=to, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)

    def show(words: str, share: float) -> None:
        bar.update(task, description=words, completed=share)
        # It starts only now, as a bot may have to train first, with a bar of its own.
        bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def waiting_bar(job: str) -> Iterator[Share]:
    """For a job that the library begins by itself. With no terminal, it is named once."""
    from rulekit.diagnostics import printable
    from rulekit.terminal.output import console, note

    if not console(errors=True).is_terminal:
        note(f"{job}...")
    with progress_bar() as show:
        show(words := printable(job), 0)
        yield lambda share: show(words, share)
