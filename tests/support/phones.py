"""Phones in each role, as the headers that they send. A request to cribpi.local stands for another device."""

from urllib.parse import urlsplit

from tests.support.serving import STRANGER

GAME = {"players": ["Ann", "Bob"]}


def as_phone(reply):
    cookies = (each.partition(";")[0] for each in reply.headers.get_all("Set-Cookie"))
    return {**STRANGER, "Cookie": next(each for each in cookies if each.startswith("cribpi_key="))}


def key_of(phone):
    return phone["Cookie"].removeprefix("cribpi_key=")


def path_of(link):
    return urlsplit(link)._replace(scheme="", netloc="").geturl()


def an_owner(server, **headers):
    return as_phone(server.request(f"/join?key={server.key}", headers=STRANGER | headers))


def a_guest(server, **headers):
    link = server.ok("/api/invitation")["link"]
    return as_phone(server.request(path_of(link), headers=STRANGER | headers))


def may_score(server, headers):
    return server.request("/api/games", GAME, headers).status == 200


def role_of(server, headers):
    """Judged by what the board lets it do."""
    if server.request("/phones", headers=headers).status == 200:
        return "owner"
    return "guest" if server.request("/history", headers=headers).status == 200 else "stranger"
