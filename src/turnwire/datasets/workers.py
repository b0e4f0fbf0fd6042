"""Spread the blocks of a large input over processes, in order and in bounded memory."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar

from ..errors import TurnwireError
from .inputs import SMALL_INPUT, Block

Done = TypeVar("Done")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_blocks(work: Callable[[Block], Done], blocks: Iterable[Block], jobs: int) -> Generator[Done, None, None]:
    """Workers start only once the input has proved large enough to pay for them."""
    rest, seen = iter(blocks), 0
    for block in rest:
        yield work(block)
        seen += sum(map(len, block.texts))
        if jobs > 1 and seen > SMALL_INPUT:
            yield from _in_parallel(work, rest, jobs)


def _in_parallel(work: Callable[[Block], Done], blocks: Iterator[Block], jobs: int) -> Iterator[Done]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pending: deque[Future[Done]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_follow_parent) as pool:
        try:
            for block in blocks:
                _hold_signals(True)  # this may start a worker, which must not hear one before it is ready
                try:
                    pending.append(pool.submit(work, block))
                finally:
                    _hold_signals(False)
                if len(pending) > jobs + 4:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise TurnwireError("a worker process was killed: if memory ran out, lower --jobs") from None


def _hold_signals(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, (signal.SIGINT, signal.SIGTERM))


def _follow_parent() -> None:
    """Leave signals to the parent, and do not outlive it. A worker that dies in mid-answer would hang the pool."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setpgrp()
    _hold_signals(False)
    threading.Thread(target=watch, daemon=True).start()
