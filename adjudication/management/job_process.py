"""The program that `jobs.processes` starts. Its argument is its end of the server's pipe."""

import os
import signal
import sys
import threading
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TYPE_CHECKING
from uuid import UUID

import django

from adjudication.config import garbage

if TYPE_CHECKING:
    from adjudication.models import Job

REPORT_SECONDS = 0.25


class Server:
    """The other end of the pipe."""

    def __init__(self, pipe: Connection) -> None:
        self.orders: SimpleQueue[tuple[UUID, int]] = SimpleQueue()
        self.job: Job | None = None
        self._pipe, self._sending = pipe, threading.Lock()

    def listen(self) -> None:
        """However the server ends, its pipe closes. Then end, with whatever a job has started."""
        try:
            while True:
                if self._pipe.poll(REPORT_SECONDS):
                    self.orders.put(self._pipe.recv())
                with self._sending:
                    if self.job:
                        self._pipe.send((self.job.done, self.job.total))
        finally:
            os.killpg(os.getpid(), signal.SIGKILL)

    def say_finished(self) -> None:
        with self._sending:
            self.job = None
            self._pipe.send(None)


def main() -> None:
    server = Server(Connection(int(sys.argv[1])))
    threading.Thread(target=server.listen, daemon=True).start()
    garbage.collect_less_often()
    django.setup()
    # These import models, which must wait for the settings.
    from django.db import connection

    from adjudication.jobs import leases, registry, runner
    from adjudication.models import Job

    registry.all_handlers()
    garbage.spare_what_is_loaded()
    while True:
        job_id, attempts = server.orders.get()
        server.job = leases.still_held(Job(id=job_id, attempts=attempts)).first()
        if server.job:
            runner.run_taken(server.job)
        connection.close()
        server.say_finished()


if __name__ == "__main__":
    main()
