"""The code paths of the batches and the networks, for whatever must try each of them."""

import os
from contextlib import AbstractContextManager
from unittest import mock

import cooncan

_FALLBACKS = {"avx2": ["sse4", "portable"], "sse4": ["portable"], "neon": ["portable"], "portable": []}


def kernels() -> list[str]:
    """The one in use, and then those that are narrower."""
    return [cooncan.kernel(), *_FALLBACKS[cooncan.kernel()]]


def using(kernel: str) -> AbstractContextManager[object]:
    return mock.patch.dict(os.environ, COONCAN_KERNEL=kernel)
