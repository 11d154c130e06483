"""Keep what this release stores, for every later one to open: python -m tests.releases.keep 1.0"""

import lzma
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.installation import Installation


def keep(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        demo = Installation(scratch)
        demo.run("demo", "--no-serve")
        demo.run("export_manifest", "demo", folder / "manifest.zip")
        demo.run("export_manifest", "demo-medicine", folder / "public.zip", "--public")
        # No secret belongs in a repository, not even an invented audit's.
        shutil.rmtree(demo.data_dir / "keys")
        (demo.data_dir / "secret-key").unlink(missing_ok=True)
        demo.run("backup", folder / "backup.zip")
        with closing(sqlite3.connect(demo.data_dir / "adjudica.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/whole"])
        whole = Path(scratch, "whole").read_bytes()
        (folder / "adjudica.sqlite3.xz").write_bytes(lzma.compress(whole))


if __name__ == "__main__":
    keep(Path(__file__).parent / sys.argv[1])
