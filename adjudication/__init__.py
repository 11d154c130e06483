"""Who does what next: seats, access, actions, pages and the API."""
