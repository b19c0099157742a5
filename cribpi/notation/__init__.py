"""The `.crib` text format: see docs/crib-format.md."""
