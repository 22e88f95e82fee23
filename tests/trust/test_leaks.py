"""A million calls leak nothing."""

import json
import sys

from tests.trust.child import SANITIZED, run_module

MOST_BLOCKS = 50  # half of what one object lost by each of the slowest calls would come to
MOST_KILOBYTES = 1000


def test_a_million_calls_leave_nothing_behind():
    *results, (_, _, planted_blocks, planted_kilobytes) = map(json.loads, run_module("leaks"))
    assert sum(times for _, times, _, _ in results) > 1_000_000
    assert [name for name, _, blocks, size in results if blocks > MOST_BLOCKS or size > MOST_KILOBYTES] == []
    if not SANITIZED:  # Python then counts no blocks, and the sanitizer holds on to freed memory
        assert planted_blocks > MOST_BLOCKS
        assert planted_kilobytes > MOST_KILOBYTES or sys.platform != "linux"
