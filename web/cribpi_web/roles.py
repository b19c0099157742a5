"""Who may do what. Each route declares the least role that it needs, and one that declares none is the owner's."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

RouteFunction = TypeVar("RouteFunction", bound=Callable[..., object])


class Role(IntEnum):
    STRANGER = 0  # anybody on the network
    GUEST = 1
    OWNER = 2


def allow(least: Role) -> Callable[[RouteFunction], RouteFunction]:
    def declare(view: RouteFunction) -> RouteFunction:
        vars(view)["least_role"] = least
        return view

    return declare


def role_needed(view: Callable[..., object]) -> Role:
    return getattr(view, "least_role", Role.OWNER)
