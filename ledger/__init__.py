"""What is on record, and the ways in and out."""
