"""Times a piece of work."""

import resource
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], object]


class Seconds(NamedTuple):
    clock: float
    processor: float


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


def both(work: Work) -> Seconds:
    """By the clock and in processor time, of one run."""
    began = time.perf_counter()
    processor = processor_seconds(work)
    return Seconds(time.perf_counter() - began, processor)
