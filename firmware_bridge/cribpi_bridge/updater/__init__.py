"""Updates an installed board, and brings the old version back if the new one fails. It runs as root, but for `requests`."""
