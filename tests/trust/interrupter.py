"""Presses Ctrl-C once, in the thick of a call."""

import signal
import sys
import threading
import time
from traceback import walk_stack


def stops(call, tick=0.005):
    """A call that is deaf to signals hears only one, on its way out. So the interrupt waits for the third."""
    started, heard, pressed = time.process_time(), 0, False

    def interrupt(_, frame):
        nonlocal started, heard, pressed
        if _starting_up(frame):
            started, heard = time.process_time(), 0
        heard += 1
        if heard >= 3 and time.process_time() > started + 5 * tick and not pressed:
            pressed = True
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    def dropped(unraisable):
        """Python drops what a finaliser raises, so press again. Not so if the core dropped it: Cython gives a name."""
        nonlocal heard, pressed
        sys.__unraisablehook__(unraisable)
        if unraisable.exc_type is KeyboardInterrupt and not isinstance(unraisable.object, str):
            heard, pressed = 0, False
            signal.setitimer(signal.ITIMER_REAL, tick, tick)

    sys.unraisablehook = dropped
    signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, tick, tick)
        call()
    except KeyboardInterrupt:
        # A thread that was interrupted while starting ends by itself, a moment later.
        deadline = time.monotonic() + 5
        while threading.active_count() > 1 and time.monotonic() < deadline:
            time.sleep(0.001)
        return threading.active_count() == 1
    finally:
        pressed = True
        signal.setitimer(signal.ITIMER_REAL, 0)
    return False


def _starting_up(frame):
    """Whether this is an import, or a command that has not reached its work. To stop there would show nothing."""
    callers = {caller.f_code.co_name for caller, _ in walk_stack(frame)}
    return "_find_and_load" in callers or ("_command" in callers and "run_chunks" not in callers)
