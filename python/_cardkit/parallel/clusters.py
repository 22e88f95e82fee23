"""Work on a Dask cluster, which is used only through the client that the caller brings."""

import sys
from collections.abc import Callable
from typing import Any

from _cardkit import __version__


def check_cluster(client: Any) -> None:
    """The scheduler unpickles the work too, and a worker that cannot do so dies in silence, so all are asked first."""
    check_scheduler(client)
    found = client.run(_probe(), on_error="ignore")  # a worker that leaves before it answers is no fault
    for address, release in found.items():
        _check_release(f"worker at {address}", release)
    if not found:  # as a task, it waits for the first worker, and makes an adaptive cluster start one
        _check_release("worker that took the first task", client.submit(_probe(), pure=False).result())


def fetched(future: Any, submit_again: Callable[[], Any]) -> Any:
    try:
        return future.result()
    except Exception:
        if future.status in ("error", "cancelled"):
            raise
        return submit_again().result()  # the work was done, and its worker died before the result was fetched


def is_client(executor: object) -> bool:
    """Tells a Dask client without importing Dask, which whoever has a client has done."""
    return isinstance(executor, getattr(sys.modules.get("distributed"), "Client", ()))


def check_scheduler(client: Any) -> None:
    _check_release(f"scheduler at {client.scheduler_info()['address']}", client.run_on_scheduler(_probe()))


def _probe() -> Callable[[], str | None]:
    def installed() -> str | None:
        """The version on this worker. A local function is pickled whole, so it runs without this package."""
        try:
            return str(getattr(__import__("_cardkit"), "__version__", "of an earlier release"))
        except ImportError:
            return None

    return installed


def _check_release(machine: str, found: str | None) -> None:
    if found != __version__:
        fault = "lacks cooncan" if found is None else f"has cooncan {found:.40}"
        raise ValueError(f"the Dask {machine} {fault}; install cooncan {__version__} on the scheduler and every worker")
