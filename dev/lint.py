"""Run every static check."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

# The slowest is first, so that the others run beside it.
PYTHON_CHECKS = [
    "mypy",
    "ruff check",
    "ruff format --check",
    "lint-imports",
    "python manage.py makemigrations --check --dry-run",
]
JAVASCRIPT_CHECKS = ["biome check --error-on-warnings", "python -m dev.reply_types && tsc"]
NODE_MODULES = Path("node_modules")


def main() -> None:
    ArgumentParser(prog="./run lint", description=__doc__).parse_args()
    checks, problem = PYTHON_CHECKS, install_javascript_tools()
    if not problem:
        checks = checks + JAVASCRIPT_CHECKS
    with TemporaryDirectory() as data_dir, ThreadPoolExecutor(2) as pool:
        passed = list(pool.map(partial(run, environment=environment(data_dir)), checks))
    if problem:
        is_required = os.environ.get("CI") == "true"
        print(f"{'FAILED' if is_required else 'skipped':8}the JavaScript checks: {problem}")
        passed.append(not is_required)
    sys.exit(0 if all(passed) else 1)


def install_javascript_tools() -> str | None:
    """Install what package.json pins, if that has changed. Returns the reason if it cannot."""
    if not (shutil.which("node") and shutil.which("npm")):
        return "Node and npm are not installed."
    stamp, pins = NODE_MODULES / ".installed", Path("package.json").read_text()
    # A linked folder belongs to whoever linked it.
    if NODE_MODULES.is_symlink() or (stamp.exists() and stamp.read_text() == pins):
        return None
    if subprocess.call(["npm", "install", "--no-audit", "--no-fund", "--loglevel=error"]):
        return "npm install failed."
    stamp.write_text(pins)
    return None


def environment(data_dir: str) -> dict[str, str]:
    """With the tools on the path, and out of reach of the developer's own database."""
    tools = [Path(sys.executable).parent, NODE_MODULES.absolute() / ".bin", *os.get_exec_path()]
    path = os.pathsep.join(map(str, tools))
    own = {"PATH": path, "DJANGO_SETTINGS_MODULE": "adjudication.config.settings"}
    return os.environ | own | {"ADJUDICA_DATA_DIR": data_dir, "DATABASE_URL": ""}


def run(check: str, environment: dict[str, str]) -> bool:
    result = subprocess.run(check, shell=True, env=environment, capture_output=True, text=True)
    if result.returncode:
        print(f"FAILED  {check}\n{result.stdout}{result.stderr}", flush=True)
    else:
        print(f"ok      {check}", flush=True)
    return result.returncode == 0


if __name__ == "__main__":
    main()
