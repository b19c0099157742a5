"""How a phone exchanges what it came in with for a key of its own, and how the table is told."""

from flask import Response, render_template, request

from cribpi.table.notices import Notice
from cribpi.table.table import Table
from cribpi_web.access.admission import Admission
from cribpi_web.access.guards import KEY_COOKIE, cookie_key
from cribpi_web.access.phones import Way, device_in
from cribpi_web.http.cookies import remember
from cribpi_web.roles import Role
from cribpi_web.site import site


def how_to_join(is_private_page: bool = False, is_old_link: bool = False) -> str:
    has_buttons = site().buttons is not None
    return render_template(
        "join.html", is_private_page=is_private_page, is_old_link=is_old_link, has_buttons=has_buttons
    )


def let_in(response: Response, role: Role, way: Way) -> Response:
    """Gives a phone its key. A phone that has joined already keeps its key, and never loses a role by joining again."""
    admission = site().admission
    if phone := admission.phone_with(cookie_key()):
        if phone.role >= role:
            return response
        admission.make_owner(phone.number)
    elif admission.is_board_key(cookie_key()):
        return give_owners_key(response)
    else:
        phone, key = admission.add_phone(role, way, this_device())
        give_key(response, key)
    site().table.tell(Notice("owner_joined" if role == Role.OWNER else "guest_joined", str(phone.number)))
    return response


def let_in_by_button(admission: Admission, table: Table) -> bool:
    def make_key(device: str) -> str:
        phone, key = admission.add_phone(Role.GUEST, "button", device)
        table.tell(Notice("admitted", str(phone.number)))
        return key

    return admission.asking.let_in(make_key)


def note_visit(response: Response, player: int | None) -> Response:
    """Renews the phone's cookie. One that holds the board's own key gets a key that can be withdrawn."""
    admission, key = site().admission, cookie_key()
    if admission.is_board_key(key):
        return give_owners_key(response)
    admission.note_visit(key, player)
    return give_key(response, key) if admission.phone_with(key) else response


def give_owners_key(response: Response) -> Response:
    _phone, key = site().admission.add_phone(Role.OWNER, "key", this_device())
    return give_key(response, key)


def give_key(response: Response, key: str) -> Response:
    return remember(response, KEY_COOKIE, key)


def this_device() -> str:
    return device_in(request.user_agent.string)
