"""Time the whole help for an extractor's seat, on real answers and on ever longer ones.

FILE is a JSON Lines file of answers, in the import format. One extractor takes each in turn and
hands in its candidates, so that later answers are also looked up in their earlier work.
"""

import argparse
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from django.core.management import call_command

from benchmarks.__main__ import set_up_django
from benchmarks.candidates import Row, read

AIM = 100
GROWTH = (2, 4, 8, 16)


def joined(answers: list[Row], count: int) -> Row:
    text = "\n\n".join(answer["text"] for answer in answers[:count])
    return answers[0] | {"id": f"joined-{count}", "text": text}


def measure(answers: list[Row]) -> None:
    # These import models, which must wait for the settings.
    from adjudication.config import garbage
    from benchmarks.extracting import time_help

    garbage.collect_less_often()
    garbage.spare_what_is_loaded()
    first, *times = time_help("real", answers)
    print(f"first answer, which compiles the word lists: {first:.0f} ms")
    print(
        f"{len(times)} more: median {median(times):.0f} ms, "
        f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, longest {max(times):.0f} ms; "
        f"{sum(one >= AIM for one in times)} took {AIM} ms or more"
    )
    for count in GROWTH:
        answer = joined(answers, count)
        [taken], length = time_help(answer["id"], [answer]), len(answer["text"])
        print(f"{length:>7} characters: {taken:.0f} ms, {taken / length * 1000:.1f} per 1000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", type=Path)
    given = parser.parse_args()
    if not given.file.is_file():
        parser.error(f"{given.file} is not a file")
    with TemporaryDirectory() as data:
        set_up_django(Path(data), "")
        call_command("migrate", verbosity=0)
        measure(read(given.file))


if __name__ == "__main__":
    main()
