"""The product's settings, with a scratch data folder and nothing slow or remote."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="adjudica-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

# A developer's own installation must stay out of reach of the tests and of what they start.
for _name in [name for name in os.environ if name.startswith("ADJUDICA_")]:
    del os.environ[_name]
os.environ.pop("REDIS_URL", None)
os.environ["ADJUDICA_DATA_DIR"] = _scratch

from adjudication.config.settings import *

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # A file, because threads cannot share an in-memory database safely.
    _database["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    _options = _database["OPTIONS"]
    _options["init_command"] = _options["init_command"].replace("=FULL", "=OFF")

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Looks for a static file when it is asked for, and so spares each test client a scan.
WHITENOISE_AUTOREFRESH = True
