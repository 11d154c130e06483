"""The same work in Label Studio, through its API."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import material
from benchmarks.server import Client, Failure, Memory, Server, running

AXES = "EFSTAMCRU"
FORM = "".join(
    [
        '<View><Text name="text" value="$text"/>',
        '<Labels name="claim" toName="text"><Label value="Claim"/></Labels>',
        *(
            f'<Choices name="{axis}" toName="text"><Choice value="1"/><Choice value="2"/></Choices>'
            for axis in AXES
        ),
        "</View>",
    ]
)
NO_CALLS_OUT = {
    "COLLECT_ANALYTICS": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
}
TASKS_A_REQUEST = 1000


class LabelStudio:
    """One that is already serving, or else the `program`, on a new data folder."""

    def __init__(self, folder: Path, program: str, url: str, token: str, pid: int | None) -> None:
        self.folder, self.program, self.given = folder, program, Server(url, pid)
        self.token = token or secrets.token_hex(20)

    @contextmanager
    def serving(self) -> Iterator[Server]:
        if not self.program:
            yield self.given
            return
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "LABEL_STUDIO_BASE_DATA_DIR": str(self.folder / "label-studio"),
            "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
            **NO_CALLS_OUT,
        }
        command = [
            *(self.program, "start", "--no-browser", "--internal-host", "127.0.0.1"),
            *("--username", "benchmark@example.test", "--password", secrets.token_hex(16)),
            *("--user-token", self.token, "--enable-legacy-api-token"),
        ]
        with running(command, environment, "/user/login/", self.folder / "peer.log") as server:
            yield server

    def first_start(self) -> dict[str, float | None]:
        with self.serving() as server:
            return {"first_start_s": server.seconds_to_start}

    def importing(self, server: Server, answers: int) -> dict[str, float]:
        client = self._client(server)
        path = f"{_new_project(client)}/import"
        return {"import_s": client.call("POST", path, _tasks(range(answers))).seconds}

    def reviews(self, server: Server, answers: int) -> Iterator[dict[str, float]]:
        client = self._client(server)
        project = _new_project(client)
        client.call("POST", f"{project}/import", _tasks(range(answers)))
        for _ in range(answers):
            taken = client.call("GET", f"{project}/next/")
            task = taken.json()
            path, review = f"/api/tasks/{task['id']}/annotations/", _review(task["data"]["text"])
            given = client.call("POST", path, review)
            yield {"next_ms": taken.seconds * 1000, "submit_ms": given.seconds * 1000}

    def exporting(self, answers: int) -> dict[str, float | None]:
        with self.serving() as server:
            project = _reviewed_twice(self._client(server), answers)
        # Started again, as ours is, so that its memory is the export's alone.
        with self.serving() as server, Memory(server.pid) as memory:
            started = time.perf_counter()
            reply = self._client(server).call("GET", f"{project}/export?exportType=JSON")
            seconds = time.perf_counter() - started
        if sum(len(task["annotations"]) for task in reply.json()) != 2 * answers:
            raise Failure("Label Studio's export lacks annotations.")
        return {"export_s": seconds, "export_mib": memory.peak_mib}

    def _client(self, server: Server) -> Client:
        return Client(server.url, {"Authorization": f"Token {self.token}"})


def _new_project(client: Client) -> str:
    made = client.call("POST", "/api/projects/", {"title": "Benchmark", "label_config": FORM})
    return f"/api/projects/{made.json()['id']}"


def _tasks(numbers: range) -> list[dict[str, Any]]:
    return [{"data": material.answer(number)} for number in numbers]


def _reviewed_twice(client: Client, answers: int) -> str:
    project = _new_project(client)
    for start in range(0, answers, TASKS_A_REQUEST):
        tasks = _tasks(range(answers)[start : start + TASKS_A_REQUEST])
        done = [task | {"annotations": [_review(task["data"]["text"])] * 2} for task in tasks]
        client.call("POST", f"{project}/import", done)
    return project


def _review(text: str) -> dict[str, Any]:
    """One claim's three spans, and a choice on each of nine axes."""
    spans = [
        _part("claim", "labels", start=start, end=end, text=text[start:end], labels=["Claim"])
        for start, end in material.spans(0)
    ]
    return {"result": [*spans, *(_part(axis, "choices", choices=["1"]) for axis in AXES)]}


def _part(name: str, kind: str, **value: Any) -> dict[str, Any]:
    return {"from_name": name, "to_name": "text", "type": kind, "value": value}
