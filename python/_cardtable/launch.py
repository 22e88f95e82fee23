"""Starts the server, and says where it can be reached."""

import socket
import sqlite3
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from _cardtable.server import LOCAL, create_app
from _cardtable.store import Store


def serve(host: str, port: int, database: Path, pause: float, seed: int | None) -> None:
    """Runs until it is stopped. Raises `OSError` or `ValueError` if it cannot begin."""
    with socket.create_server((host, port)) as listener, closing((store := _opened(database)).db):
        bound, port = listener.getsockname()
        shown = own_address() if ip_address(bound).is_unspecified else host
        address = None if ip_address(bound).is_loopback else f"http://{shown}:{port}/"
        name = socket.gethostname().lower()
        hosts = [*LOCAL, shown.lower(), *([name, f"{name}.local"] if address else [])]
        reach = "Anyone on this network can open it." if address else "To let in other machines, give --host 0.0.0.0."
        print(f"The table is at http://{shown}:{port}/\n{reach} Ctrl-C stops it.", flush=True)
        app = create_app(store, pause=pause, seed=seed, hosts=hosts, address=address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])


def _opened(database: Path) -> Store:
    try:
        return Store(database)
    except sqlite3.Error as error:
        raise ValueError(f"{database}: {error}") from None


def own_address() -> str:
    """This machine's address on its network, from the route that it would take off it. Nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        if probe.connect_ex(("192.0.2.1", 9)):  # an address that is kept for examples
            return socket.gethostname()
        return str(probe.getsockname()[0])
