"""The model-written vectors that are kept beside the repository."""

import json
from pathlib import Path

import pytest

from standards.authority import RequestError, judge

VECTORS = Path(__file__).parents[4] / "shared" / "engine" / "vectors.jsonl"


def observed(vector):
    try:
        reply = judge(vector["request"])
    except RequestError:
        return {"error": True}
    return {**reply, **reply["market"]}


@pytest.mark.skipif(not VECTORS.exists(), reason="the vectors are not part of the repository")
def test_every_vector_holds():
    for vector in map(json.loads, VECTORS.read_text("utf-8").splitlines()):
        seen = observed(vector)
        for key, wanted in vector["expect"].items():
            assert seen.get(key) in (wanted if isinstance(wanted, list) else [wanted]), vector[
                "why"
            ]
