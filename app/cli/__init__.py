"""The `forlorn` command: a thin layer over `forlorn.app.api`."""

import io
import sys
from collections.abc import Sequence

import click

from forlorn.app.tuning import importing, tune


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Whatever was wrong with it becomes one message on standard error."""
    tune()
    with importing():
        from forlorn.app.api import ForlornError
        from forlorn.app.cli.commands import forlorn

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not turn a saved answer into an error.
        sys.stdout.reconfigure(errors="replace")
    try:
        status = forlorn.main(
            arguments, "forlorn", standalone_mode=False, windows_expand_args=False
        )
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "forlorn"
        return _fail(f"{error.format_message()} For help, run: {command} --help", 2)
    except ForlornError as error:
        return _fail(str(error), 1)
    except click.Abort:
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
    return int(status or 0)


def _fail(message: str, status: int) -> int:
    click.echo(" ".join(message.splitlines()), err=True)
    return status
