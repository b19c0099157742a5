"""The pages for results from other tables, for the standings, and for an evening of many players."""
