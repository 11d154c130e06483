"""What appellants see and file."""
