from pathlib import Path

import environ

from adjudication.config.folders import default_data_dir

env = environ.Env()

DATA_DIR: Path = Path(env.str("ADJUDICA_DATA_DIR", "") or default_data_dir()).expanduser().resolve()

# The address at which people reach a team's installation. Empty on a single machine.
PUBLIC_URL: str = env.str("ADJUDICA_URL", "").rstrip("/")

OIDC_ISSUER: str = env.str("ADJUDICA_OIDC_ISSUER", "")
