"""Times a piece of work."""

import resource
import statistics
import time
from collections.abc import Callable

Work = Callable[[], object]


def seconds(work: Work) -> float:
    """By the clock."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_seconds(work: Work, rounds: int) -> float:
    return statistics.median(seconds(work) for _ in range(rounds))


def processor_seconds(work: Work) -> float:
    """The processor time of the processes that the work starts and waits for."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
