from ledger.models.sources import CustomSource, OutsideAccess, Snapshot, SourceState
from ledger.models.users import User

__all__ = ["CustomSource", "OutsideAccess", "Snapshot", "SourceState", "User"]
