"""Accounts: signing in, the first account, reset links and API tokens."""
