"""Starting and stopping the server, which runs in threads of its own."""

import logging
import re
import socket
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import Any, Final, Self
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress import wasyncore
from waitress.server import create_server

from forlorn.app.printing.phone_art import phone_art
from forlorn.app.web.address import THIS_MACHINE, USUAL_PORT
from forlorn.app.web.door import Door
from forlorn.app.web.limits import MOST_BYTES
from forlorn.app.web.links import TOKEN
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError, SaveError
from forlorn.rules.catalogue import RULE_SETS

_MOST_CONNECTIONS: Final = 400  # a browser opens six, and Windows can watch 512


class Server:
    """It listens from when it is made until it is closed. Make it in Qt's thread.

    It opens the campaign's file for itself, and so is one more writer to whoever made it.
    """

    def __init__(self, campaign: Campaign, host: str = THIS_MACHINE, port: int = USUAL_PORT):
        if campaign.path is None:
            raise SaveError("Only a campaign that has a file can be served.")
        path: Path = campaign.path.absolute()
        with ExitStack() as stack:
            listener = stack.enter_context(_listen(host, port))
            self.port: int = listener.getsockname()[1]
            self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
            art = phone_art(campaign.view())
            # An SQLite connection belongs to one thread, so every request is handed to this one.
            self._clerk = stack.enter_context(ThreadPoolExecutor(1, "forlorn-web"))
            self._door = self._clerk.submit(
                lambda: Door(lambda: Campaign.open(path, RULE_SETS), art)
            ).result()
            stack.callback(lambda: self._clerk.submit(self._door.close).result())
            self._start(listener, stack)
            self._running = stack.pop_all()

    def joined(self) -> dict[str, float]:
        """Each player who has opened their link, and the seconds since their page last called."""
        return self._door.joined()

    def close(self) -> None:
        self._running.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, listener: socket.socket, stack: ExitStack) -> None:
        logging.getLogger("waitress").addFilter(_without_links)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is usual here
        sockets: dict[int, Any] = {}
        waitress: Any = create_server(
            self._answer,
            sockets,
            sockets=[listener],
            ident="",
            max_request_body_size=MOST_BYTES,
            connection_limit=_MOST_CONNECTIONS,
            channel_timeout=30,
        )
        loop = Thread(target=waitress.run, name="forlorn-listener", daemon=True)
        loop.start()
        stack.callback(loop.join)
        stack.callback(waitress.trigger.pull_trigger, lambda: wasyncore.close_all(sockets))
        stack.callback(waitress.task_dispatcher.shutdown)

    def _answer(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return self._clerk.submit(self._door, environ, start).result()


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():  # which to a socket means every network
        raise CampaignError("Name the address to listen on, such as 127.0.0.1 or 0.0.0.0.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", "") or error).partition(" (while")[0]
        raise CampaignError(
            f"Forlorn cannot listen on {host}, port {port}: {cause}. Try another port or address."
        ) from error


def _without_links(record: logging.LogRecord) -> bool:
    """Waitress names the path of a request that fails."""
    record.msg, record.args = re.sub(TOKEN, "…", record.getMessage()), ()
    return True
