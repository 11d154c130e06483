"""Django's settings. docs/deployment.md lists the environment variables that change them."""

from adjudication.config.settings.accounts import *
from adjudication.config.settings.api import *
from adjudication.config.settings.application import *
from adjudication.config.settings.logs import *
from adjudication.config.settings.security import *
from adjudication.config.settings.storage import *
