from ledger.models.users import User

__all__ = ["User"]
