"""The product as an operator runs it: real processes over a scratch data folder."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.services import free_port, is_listening, wait_until

ROOT = Path(__file__).resolve().parent.parent
# Without bytecode, each process would spend half of its start compiling.
NOT_PASSED_ON = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")


class Installation:
    """Keyword arguments are environment variables. Leaving `with` ends whatever was started."""

    def __init__(self, folder, **variables):
        self.data_dir = Path(folder)
        self.processes = []
        self.environment = {
            name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON
        } | {"ADJUDICA_DATA_DIR": str(folder), **variables}

    def run(self, *arguments, check=True):
        result = subprocess.run(
            _command(arguments), env=self.environment, capture_output=True, text=True, timeout=300
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def python(self, code):
        """What the code prints, run with Django set up."""
        return self.run("shell", "--no-imports", "-v0", "-c", code).stdout.strip()

    def start(self, *arguments, **options):
        process = subprocess.Popen(
            _command(arguments), env=self.environment, start_new_session=True, text=True, **options
        )
        self.processes.append(process)
        return process

    def serve(self, **options):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        process = self.start("serve", "--port", port, **options)
        wait_until(lambda: is_listening(port) or process.poll() is not None)
        return process

    def kill(self, process):
        """`kill -9`, of the process and its children."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        self.processes.remove(process)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes.copy():
            self.kill(process)


def _command(arguments):
    return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
