"""Slow computations that a request starts but does not wait for."""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

from adjudica.corpus.errors import Conflict
from adjudica.corpus.progress import Progress

Value = TypeVar("Value")


class Cancelled(Conflict):
    def __init__(self) -> None:
        super().__init__("This was cancelled.")


@dataclass
class Task:
    title: str
    share: float = 0.0
    cancelled: bool = False
    id: str = field(default_factory=lambda: uuid4().hex)
    outcome: Future[Any] = field(default_factory=Future)

    @contextmanager
    def watch(self, title: str) -> Iterator[Progress]:
        outer, self.title, self.share = self.title, title, 0.0
        yield self._report
        self.title = outer

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Pending(Exception):
    """The answer is still being computed. Ask again."""

    def __init__(self, task: Task) -> None:
        super().__init__(task.title)
        self.task = task


class Background:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, Task] = {}
        self._guard = threading.Lock()

    def run(
        self, key: Hashable, title: str, work: Callable[[Task], Value], timeout: float
    ) -> Value:
        """The result if it comes within so many seconds; otherwise raises `Pending`."""
        with self._guard:
            task = self._tasks.get(key)
            if task is None or task.cancelled:
                task = self._tasks[key] = Task(title)
                threading.Thread(
                    target=self._carry_out, args=(key, task, work), daemon=True
                ).start()
        if not wait([task.outcome], timeout).done:
            raise Pending(task)
        self._forget(key, task)
        result: Value = task.outcome.result()
        return result

    def cancel(self, task_id: str) -> None:
        with self._guard:
            for task in self._tasks.values():
                task.cancelled |= task.id == task_id

    def stop(self) -> None:
        """Cancel everything, and wait until it has noticed."""
        with self._guard:
            tasks = list(self._tasks.values())
        for task in tasks:
            task.cancelled = True
        wait([task.outcome for task in tasks])

    def _carry_out(self, key: Hashable, task: Task, work: Callable[[Task], object]) -> None:
        try:
            task.outcome.set_result(work(task))
        except BaseException as error:  # kept for the next request that asks
            task.outcome.set_exception(error)
        else:
            self._forget(key, task)

    def _forget(self, key: Hashable, task: Task) -> None:
        with self._guard:
            if self._tasks.get(key) is task:
                del self._tasks[key]
