"""The job queue: rows written in an action's transaction, then leased and run. See `tasks`."""

from adjudication.jobs.postponed import Postponed
from adjudication.jobs.queue import enqueue, enqueue_for, expect_heavy_job, restart
from adjudication.jobs.registry import handler, periodic
from adjudication.jobs.runner import run_waiting
