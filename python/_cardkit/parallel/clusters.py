"""Work on a Dask cluster, which is used only through the client that the caller brings."""

import sys
from collections.abc import Callable
from typing import Any

from _cardkit import __version__


class Cluster:
    """Dask's client, on a cluster that has this release.

    The scheduler unpickles the work too, and a worker that cannot do so dies in silence, so all are asked first.
    """

    def __init__(self, client: Any) -> None:
        self._client = client
        self._checked: set[str] = set()
        check_scheduler(client)
        self._check_new_workers()
        if not self._checked:
            # As a task, it waits for the first worker, and makes an adaptive cluster start one.
            _check_release("worker that took the first task", client.submit(_probe(), pure=False).result())
            self._check_new_workers()

    def result(self, future: Any, submit_again: Callable[[], Any]) -> Any:
        try:
            result = future.result()
        except Exception:
            if future.status in ("error", "cancelled"):
                raise
            result = submit_again().result()  # the work was done, and its worker died before the result was fetched
        self._check_new_workers()  # one that joined later may have done this with another release
        return result

    def _check_new_workers(self) -> None:
        if new := sorted(self._client.nthreads().keys() - self._checked):
            # A worker that leaves before it answers is no fault.
            for address, found in self._client.run(_probe(), workers=new, on_error="ignore").items():
                _check_release(f"worker at {address}", found)
                self._checked.add(address)


def is_client(executor: object) -> bool:
    """Without importing Dask, which whoever has a client has done."""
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
