"""The steps of `build_tables`."""
