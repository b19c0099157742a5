"""Sentences for the rules' codes and values, in the language of whoever is reading."""
