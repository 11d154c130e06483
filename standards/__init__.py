"""The rules, as pure functions and tables: no Django, database, network or clock."""
