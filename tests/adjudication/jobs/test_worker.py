import psycopg

from tests.installation import Installation
from tests.services import PostgreSQL, Redis, wait_until

ENQUEUE = """
from adjudication.jobs import enqueue
from ledger.models import User
owner, _ = User.objects.get_or_create(username="owner")
print(enqueue("clear_expired_sessions", actor=owner).id)
"""


def is_done(database, job_id):
    with psycopg.connect(database.url) as connection:
        query = "SELECT state FROM adjudication_job WHERE id = %s"
        return connection.execute(query, [job_id]).fetchone() == ("done",)


def test_a_worker_runs_jobs_through_an_outage_of_redis_and_of_postgresql(tmp_path):
    with (
        PostgreSQL() as database,
        Redis() as redis,
        Installation(tmp_path, DATABASE_URL=database.url, REDIS_URL=redis.url) as team,
    ):
        team.run("migrate")
        team.start("worker", "--concurrency", 1)
        before = team.python(ENQUEUE)
        wait_until(lambda: is_done(database, before))

        redis.stop()
        during = team.python(ENQUEUE)
        database.stop()
        database.start()
        assert not is_done(database, during)
        redis.start()
        wait_until(lambda: is_done(database, during))
