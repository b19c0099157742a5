"""An invitation lets guests in for one evening, by a link or by six digits.

Only an owner makes one. Otherwise a guest could make keys that outlast its own withdrawal.
"""

import secrets
import time
from typing import Self

from msgspec import Struct

LIFETIME_SECONDS = 6 * 3600
# One address cannot end an invitation, and all of them together have one chance in 50,000.
GUESSES_EACH, GUESSES_IN_ALL = 5, 20


class OpenInvitation(Struct, frozen=True):
    token: str
    code: str
    made_at: float
    phones_before: int  # the number of the last phone that had joined by then
    wrong_guesses: tuple[str, ...] = ()  # the address of each

    @classmethod
    def new(cls, phones_before: int) -> Self:
        return cls(secrets.token_hex(8), f"{secrets.randbelow(10**6):06}", time.time(), phones_before)

    @property
    def seconds_left(self) -> float:
        """Returns how long the invitation still lasts.

        A clock that is set back ends it too, so that no clock can make it last.
        """
        age = time.time() - self.made_at
        return max(LIFETIME_SECONDS - age, 0) if age >= 0 and len(self.wrong_guesses) < GUESSES_IN_ALL else 0
