"""The one event loop, with timers fine enough to pace a fast line."""

import asyncio
import select
import selectors
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
THREAD_SWITCH_SECONDS = 0.0005  # How long a machine player's thread may keep a character waiting.
# Each has one thread, so that its jobs run in order and few threads compete with the loop for the interpreter.
DISK = ThreadPoolExecutor(1, "disk")
THINKING = ThreadPoolExecutor(1, "thinking")


class Stopped(Exception):
    """A signal ended the program, after everything had been put back."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


class FineSelector(selectors.DefaultSelector):
    """A selector that waits by calling select on the epoll descriptor.

    epoll alone would round each timeout up to a millisecond, and select alone cannot watch a descriptor above 1023.
    """

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None or timeout <= 0:
            return super().select(timeout)
        return super().select(0) if select.select([self], [], [], timeout)[0] else []


def run(program: Coroutine[Any, Any, Result]) -> Result:
    """Run to the end. A signal cancels the program, so that each `finally` closes its line or restores the console."""
    received: list[int] = []

    async def supervised() -> Result:
        task = asyncio.ensure_future(program)

        def stop(number: int) -> None:
            if not received:
                task.cancel()
            received.append(number)

        for number in STOP_SIGNALS:
            # Under nohup, SIGHUP stays ignored.
            if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:
                asyncio.get_running_loop().add_signal_handler(number, stop, number)
        try:
            return await task
        except asyncio.CancelledError:
            raise Stopped(received[0]) from None

    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(FineSelector())) as runner:
        return runner.run(supervised())


def in_thread(thread: ThreadPoolExecutor, job: Callable[[], Result]) -> asyncio.Future[Result]:
    return asyncio.get_running_loop().run_in_executor(thread, job)


def in_own_thread(job: Callable[[], Result]) -> asyncio.Future[Result]:
    """Run a job that may block for seconds, such as closing a port, in a new thread where it delays no other job."""
    thread = ThreadPoolExecutor(1)
    try:
        return in_thread(thread, job)
    finally:
        thread.shutdown(wait=False)


def stop_program() -> None:
    signal.raise_signal(signal.SIGINT)


def now() -> float:
    return asyncio.get_running_loop().time()


async def cancel(*tasks: asyncio.Future[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@asynccontextmanager
async def running(*jobs: Awaitable[Result]) -> AsyncIterator[list[asyncio.Future[Result]]]:
    """Run jobs side by side for the length of a block, and no longer."""
    tasks: list[asyncio.Future[Result]] = [asyncio.ensure_future(job) for job in jobs]
    try:
        yield tasks
    finally:
        await cancel(*tasks)


async def first_of(*jobs: Awaitable[Result]) -> Result:
    async with running(*jobs) as tasks:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
