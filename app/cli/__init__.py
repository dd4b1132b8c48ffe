"""The `forlorn` command: a thin layer over `forlorn.app.api`."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

from forlorn.app.tuning import importing, tune


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Whatever was wrong with it becomes one message on standard error."""
    tune()
    with importing():
        from forlorn.app.api import ForlornError

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not turn a saved answer into an error.
        sys.stdout.reconfigure(errors="replace")
    try:
        match sys.argv[1:] if arguments is None else arguments:
            case [file] if file.endswith(".forlorn") and not file.startswith("-"):
                return _window(Path(file))
            case words:
                return _command(words)
    except ForlornError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("Stopped.", 130)
    except OSError as error:  # such as output that is sent to a full disk
        return _fail(f"Forlorn could not finish: {error.strerror or error}.", 1)
    except Exception as error:
        # A save can be spoilt and still readable, and then a rule trips over it.
        if sys.flags.dev_mode:
            raise
        return _fail(
            f"Forlorn could not finish ({type(error).__name__}). Run forlorn check on the file. "
            "If it is whole, the fault is Forlorn’s: set PYTHONDEVMODE=1 for details to report.",
            1,
        )


def _window(file: Path) -> int:
    """A double click has nothing to parse, so it need not wait for click and the commands."""
    with importing():
        from forlorn.app.desktop.launch import open_window

    return open_window(file)


def _command(words: Sequence[str]) -> int:
    with importing():
        import click

        from forlorn.app.cli.commands import forlorn

    try:
        status = forlorn.main(words, "forlorn", standalone_mode=False, windows_expand_args=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "forlorn"
        return _fail(f"{error.format_message()} For help, run: {command} --help", 2)
    except click.Abort:
        raise KeyboardInterrupt from None
    return int(status or 0)


def _fail(message: str, status: int) -> int:
    import click

    click.echo(" ".join(message.splitlines()), err=True)
    return status
