#!/usr/bin/env python
"""The checkout's name for the `adjudica` command."""

from adjudication.cli import main

if __name__ == "__main__":
    main()
