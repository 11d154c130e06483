from adjudication.actions.imports import PACK
from adjudication.management.importing import ImportCommand


class Command(ImportCommand):
    help = (
        "Add a file's facts and evidence to the Truth Pack's working copy: all of them, or none "
        "if any row has an error. They count once the pack is locked."
    )
    contents = PACK
