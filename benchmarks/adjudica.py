"""Each kind of work in Adjudica, done over HTTP against `serve`."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from typing import Any

from django.conf import settings
from django.test import Client as Browser

from adjudication.accounts.tokens import issue_token
from adjudication.models import Job
from benchmarks import audits, material
from benchmarks.audits import CROWD, FIRST, SECOND
from benchmarks.reviewing import entries
from benchmarks.server import Client, Failure, Memory, Reply, Server, running
from ledger.manifests import storage
from ledger.models import Manifest, User

COMMAND = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
# Whose page it is, and its path below the audit's. The API's paths begin with "api:".
PAGES = {
    "owner": """
        . attention/ api:attention progress/ api:progress inbox/ people/ questions/
        answers/ answers/captures/ answers/citations/ answers/correct/ answers/import/
        answers/imports/ answers/languages/
        pack/ pack/gaps/ pack/lock/ pack/versions/ pack/appeals/ documents/ guidelines/examples/
        ledger/ ledger/answers/ ledger/disclosures/ ledger/events/ consistency/ calibration/
        results/ results/agreement/ results/quality/ results/reviewers/ results/waves/
        results/crossing/ findings/ findings/questions/ findings/sources/
        appeals/ appeals/openings/ manifests/ client-report/ releases/ released/
        settings/assistant/ settings/closing/ settings/delete/ settings/next/
    """,
    FIRST: ". work/ feedback/",
    "senior": "feedback/",
    "appellant": "opened/",
}
VISITS = 15
REVIEWS_EACH = 5


class Adjudica:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def serving(self, **environment: str) -> AbstractContextManager[Server]:
        command, log = [*COMMAND, "serve"], self.folder / "server.log"
        return running(command, os.environ | environment, "/accounts/login/", log)

    def first_start(self) -> dict[str, float | None]:
        with self.serving(ADJUDICA_DATA_DIR=mkdtemp(dir=self.folder), DATABASE_URL="") as server:
            return {"first_start_s": server.seconds_to_start}

    def importing(self, server: Server, answers: int) -> dict[str, float]:
        """From the request until its job, if it needs one, is done."""
        slug = audits.create(f"imported-{secrets.token_hex(4)}").audit.slug
        owner, rows = _api(server, "owner"), [material.answer(n) for n in range(answers)]
        reply = owner.call("POST", f"/api/v1/audits/{slug}/answers/import", {"rows": rows})
        started, outcome = time.perf_counter(), reply.json()
        if "job" in outcome:
            outcome = _result(owner, outcome["job"])
        if outcome["added"] != answers:
            raise Failure(f"The import gave {outcome}.")
        return {"import_s": reply.seconds + time.perf_counter() - started}

    def reviews(self, server: Server, slug: str) -> Iterator[dict[str, float]]:
        """Two people take turns, so that every other review is a second one and gives results."""
        for turn, client in cycle(
            (("first", _api(server, FIRST)), ("second", _api(server, SECOND)))
        ):
            if not (replies := _review(client, slug)):
                return
            taken, given = (reply.seconds * 1000 for reply in replies)
            yield {"next_ms": taken, f"submit_{turn}_ms": given}

    def pages(self, server: Server, slug: str) -> dict[str, Any]:
        """`figures_s` is next to nothing where an earlier run left the figures up to date."""
        owner, started = _api(server, "owner"), time.perf_counter()
        _result(owner, owner.call("POST", f"/api/v1/audits/{slug}/results/refresh").json()["id"])
        figures_s, times = time.perf_counter() - started, {}
        while Job.objects.filter(finished_at=None).exists():
            time.sleep(0.2)
        for name, paths in PAGES.items():
            browser = _signed_in(server, name)
            for path in paths.split():
                visits = (browser.call("GET", _address(slug, path)) for _ in range(1 + VISITS))
                times[f"{name} {path}"] = [visit.seconds * 1000 for visit in visits]
        return {
            "figures_s": figures_s,
            "first_visits_ms": {page: first for page, (first, *_) in times.items()},
            "pages_ms": {page: median(later) for page, (_, *later) in times.items()},
        }

    def crowd(self, server: Server, slug: str) -> dict[str, float]:
        """Every reviewer at once, with no pause between their requests."""
        clients, started = [_api(server, name) for name in CROWD], time.perf_counter()
        with ThreadPoolExecutor(len(clients)) as threads:
            sessions = list(threads.map(lambda client: list(_session(client, slug)), clients))
        seconds, reviews = time.perf_counter() - started, [one for s in sessions for one in s]
        waits = [reply.seconds * 1000 for review in reviews if review for reply in review]
        return {
            "crowd_reviews": len(reviews),
            "crowd_errors": reviews.count(None),
            "crowd_reviews_per_s": len(reviews) / seconds,
            "crowd_p95_ms": quantiles(waits, n=20)[-1],
        }

    def exporting(self, slug: str) -> dict[str, float | None]:
        """From the request until the last byte of the file, on a server that has done no more."""
        with self.serving() as server, Memory(server.pid) as memory:
            owner, path = _api(server, "owner"), f"/api/v1/audits/{slug}/manifests"
            started = time.perf_counter()
            made = _result(owner, owner.call("POST", path, {"edition": "full"}).json()["id"])
            file = owner.call("GET", f"{path}/{made['number']}/file")
            seconds = time.perf_counter() - started
        return {
            "export_s": seconds,
            "export_mib": memory.peak_mib,
            "manifest_mib": len(file.content) / 2**20,
            **_verify(storage.path_of(Manifest.objects.get(hash=made["hash"]))),
        }


def _address(slug: str, path: str) -> str:
    if path.startswith("api:"):
        return f"/api/v1/audits/{slug}/{path.removeprefix('api:')}"
    return f"/audits/{slug}/{path.removeprefix('.')}"


def _api(server: Server, name: str) -> Client:
    token = issue_token(User.objects.get(username=name), "Benchmark")
    return Client(server.url, {"Authorization": f"Bearer {token}"})


def _signed_in(server: Server, name: str) -> Client:
    browser, cookie = Browser(), settings.SESSION_COOKIE_NAME
    browser.force_login(User.objects.get(username=name))
    return Client(server.url, {"Cookie": f"{cookie}={browser.cookies[cookie].value}"})


def _result(client: Client, job_id: str) -> Any:
    while (job := client.call("GET", f"/api/v1/jobs/{job_id}").json())["state"] != "done":
        if job["state"] == "failed":
            raise Failure(job["error"])
        time.sleep(0.2)
    return job["result"]


def _review(client: Client, slug: str) -> tuple[Reply, Reply] | None:
    """Take a seat and hand it in. None if the queue is empty."""
    taken = client.call("POST", f"/api/v1/audits/{slug}/next", {})
    if not (package := taken.json()):
        return None
    path = f"/api/v1/seats/{package['id']}/decisions"
    return taken, client.call("POST", path, {"decisions": entries(package)})


def _session(client: Client, slug: str) -> Iterator[tuple[Reply, Reply] | None]:
    """A few reviews. One that meets an error is told on standard error, and given as None."""
    for _ in range(REVIEWS_EACH):
        try:
            if review := _review(client, slug):
                yield review
        except (Failure, OSError) as error:
            print(error, file=sys.stderr)
            yield None


def _verify(manifest: Path) -> dict[str, float | None]:
    command, started = [*COMMAND, "verify_manifest", str(manifest)], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as check, Memory(check.pid) as memory:
        if check.wait():
            raise Failure("The manifest does not verify.")
    return {"verify_s": time.perf_counter() - started, "verify_mib": memory.peak_mib}
