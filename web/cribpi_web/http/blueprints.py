"""Lets a group of routes declare how its errors are answered."""

from flask import Blueprint, current_app, request


class JsonBlueprint(Blueprint):
    """Routes that a script or a program calls. Their errors are JSON, where those of any other route are pages."""


def wants_json_errors() -> bool:
    if request.blueprint is None:  # no route matched, so only the address says who is asking
        return request.path.startswith("/api/")
    return isinstance(current_app.blueprints[request.blueprint], JsonBlueprint)
