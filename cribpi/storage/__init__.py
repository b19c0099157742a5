"""The data folder and its database. All the SQL is here."""
