"""Schemathesis against a server of the demo: no 500, and no reply off our own schema.

By default each operation gets one or two seeded requests. FUZZ_EXAMPLES=50 sends that many valid
and that many invalid ones, drawn afresh, also from a holder of each kind of seat in both audits.
FUZZ_PATHS, a regular expression, narrows the run.
"""

import json
import os
import re
import sqlite3
from contextlib import closing, suppress
from unittest import SkipTest

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode, checks
from schemathesis.core.failures import FailureGroup

from tests.installation import Installation

pytestmark = pytest.mark.installation

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
PATHS = os.environ.get("FUZZ_PATHS", "^/")
AUDITS = ["demo", "demo-medicine"] if EXAMPLES else ["demo"]
FEW_CALLERS = ("demo owner", "demo decision", "demo appellant")
# These are the operator's, and could point the server at another host.
LEFT_OUT = "^/api/v1/outside/"
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


class Demo:
    """Each request meets the demo as it was loaded, whatever the last one closed or gave up."""

    def __init__(self, installation):
        script = f"from tests.fuzzing import callers; callers.load_and_print({AUDITS})"
        callers = json.loads(installation.python(script))
        self.callers = callers if EXAMPLES else {name: callers[name] for name in FEW_CALLERS}
        self.database = installation.data_dir / "adjudica.sqlite3"
        self.as_loaded = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.database)) as live:
            live.backup(self.as_loaded)
        installation.serve()
        self.session = requests.Session()
        self.session.trust_env = False
        published = self.session.get(f"{installation.url}/api/v1/schema").json()
        whole = schemathesis.openapi.from_dict(published)
        self.schema = whole.include(path_regex=PATHS).exclude(path_regex=LEFT_OUT)
        self.schema.config.update(base_url=installation.url)

    def send(self, case, caller):
        case.path_parameters = {
            name: caller["ids"].get(name.removesuffix("_id"), value)
            for name, value in case.path_parameters.items()
        }
        case.query = with_real_ids(case.query, caller["ids"])
        case.body = with_real_ids(case.body, caller["ids"])
        headers = {"Authorization": f"Bearer {caller['token']}"}
        reply = case.call(session=self.session, headers=headers, allow_redirects=False, timeout=60)
        self.session.cookies.clear()
        if case.method != "GET" and reply.status_code < 300:
            with closing(sqlite3.connect(self.database, timeout=60)) as live:
                self.as_loaded.backup(live)
        return reply

    def callers_of(self, operation):
        if "{seat_id}" in operation.path:
            return [name for name, caller in self.callers.items() if "seat" in caller["ids"]]
        return [name for name in self.callers if re.search("owner|decision|appellant", name)]

    def exchanges(self, operation):
        """Whoever is refused for their role is not asked again."""
        names = self.callers_of(operation)
        for case in cases_for(operation):
            for name in names.copy():
                reply = self.send(case, self.callers[name])
                yield name, case, reply
                if reply.status_code == 403:
                    names.remove(name)


def with_real_ids(value, ids, field=""):
    if isinstance(value, dict):
        return {name: with_real_ids(inner, ids, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, ids, field.removesuffix("s")) for inner in value]
    return ids.get(field, value) if isinstance(value, str) and UUID.fullmatch(value) else value


def cases_for(operation):
    if EXAMPLES:
        return [case for mode in GenerationMode for case in drawn(operation, mode, EXAMPLES)]
    return drawn(operation, GenerationMode.POSITIVE, 2 if operation.body else 1)


def drawn(operation, mode, count):
    cases = []

    @settings(
        max_examples=count,
        derandomize=not EXAMPLES,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode))
    def draw(case):
        cases.append(case)

    # An operation that takes nothing cannot be given anything invalid.
    with suppress(Unsatisfiable, SkipTest):
        draw()
    return cases


def test_no_request_gets_a_500_or_a_reply_off_the_schema(tmp_path):
    faults, succeeded = {}, set()
    with Installation(tmp_path) as installation:
        demo = Demo(installation)
        operations = [found.ok() for found in demo.schema.get_all_operations()]
        for operation in operations:
            for name, case, reply in demo.exchanges(operation):
                if reply.status_code < 300:
                    succeeded.add(operation.label)
                try:
                    case.validate_response(reply, checks=CHECKS)
                except FailureGroup as group:
                    faults[operation.label, reply.status_code] = f"As {name}: {group.message}"
    assert not faults, "\n".join(faults.values())
    assert len(succeeded) > len(operations) / 2, "Most requests must get past 403 and 404."
