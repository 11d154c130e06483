"""A whole installation in one ZIP file that either database can be filled from."""

from adjudication.backup.archive import back_up, restore

__all__ = ["back_up", "restore"]
