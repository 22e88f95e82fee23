"""The commands' link to a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import cast

from _cardkit.cli.output import note
from _cardkit.parallel.clusters import check_scheduler


@contextmanager
def cluster_at(address: str | None) -> Iterator[Executor | None]:
    """What `spread` needs of an executor, from the Dask scheduler at `address`, if there is one."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise ValueError('--scheduler needs Dask: pip install "cooncan[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {address}: {error}") from None
    logging.disable(logging.ERROR)  # Dask logs tracebacks for what the messages below say
    try:
        check_scheduler(client)
        if not client.nthreads():  # type: ignore[no-untyped-call]
            note(f"the Dask scheduler at {address} has no workers; waiting for one")
        # Not `get_executor()`: its futures never finish if the link breaks while a result is fetched.
        yield cast(Executor, client)
    except KilledWorker:
        raise ValueError(f"the work was given up: the Dask workers at {address} keep dying") from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise ValueError(f"the Dask scheduler at {address} closed, or cancelled the work") from None
    finally:
        client.close()  # type: ignore[no-untyped-call]
        logging.disable(logging.NOTSET)
