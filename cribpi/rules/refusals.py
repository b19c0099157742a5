"""Why something was not accepted: a code and the facts. `cribpi.words` makes the sentence."""

from typing import Any


class Problem(Exception):
    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class Refusal(Problem):
    """Understood, but against the rules."""


class Unreadable(Problem, ValueError):
    """Not understood."""
