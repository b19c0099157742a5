"""The Study tab: any position explained, puzzles, and playing a position out."""
