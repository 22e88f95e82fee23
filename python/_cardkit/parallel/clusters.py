"""Work on a Dask cluster, which is used only through the client that the caller brings."""

from collections.abc import Callable
from typing import Any

from _cardkit import __version__


class Cluster:
    """Dask's client or its executor, on a cluster that has this release.

    The scheduler unpickles the work too, and a worker that cannot do so dies in silence, so all are asked first.
    """

    def __init__(self, executor: Any) -> None:
        self._executor, self._client = executor, getattr(executor, "_client", executor)
        # An executor may be held to some of the workers, and then the rest need not have the package.
        self._uses_all = not {"workers", "resources"} & getattr(executor, "_kwargs", {}).keys()
        self._checked: set[str] = set()
        check_scheduler(self._client)
        self._check_new_workers()
        if not self._checked:
            # As a task, it waits for the first worker, and makes an adaptive cluster start one.
            _check_release("worker that took the first task", self.submit(_probe()).result())
            self._check_new_workers()

    def submit(self, work: Callable[..., object], *arguments: object) -> Any:
        return self._executor.submit(work, *arguments, pure=False)  # or Dask would merge equal calls

    def result(self, future: Any, submit_again: Callable[[], Any]) -> Any:
        try:
            result = future.result()
        except TypeError:  # what Dask raises when a worker dies just as its result is fetched; any other will recur
            result = submit_again().result()
        self._check_new_workers()  # one that joined later may have done this with another release
        return result

    def _check_new_workers(self) -> None:
        if self._uses_all and (new := sorted(self._client.nthreads().keys() - self._checked)):
            # A worker that leaves before it answers is no fault.
            for address, found in self._client.run(_probe(), workers=new, on_error="ignore").items():
                _check_release(f"worker at {address}", found)
                self._checked.add(address)


def is_dask(executor: object) -> bool:
    return any(kind.__module__ in ("distributed.client", "distributed.cfexecutor") for kind in type(executor).__mro__)


def check_scheduler(client: Any) -> None:
    _check_release(f"scheduler at {client.scheduler.address}", client.run_on_scheduler(_probe()))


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
