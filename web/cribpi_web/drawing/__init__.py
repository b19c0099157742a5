"""Geometry for the pages' SVG pictures."""
