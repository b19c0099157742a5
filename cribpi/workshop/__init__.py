"""Drawings for building a board, made from its layout."""
