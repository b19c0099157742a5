"""What a phone needs in order to join."""

from markupsafe import Markup
from msgspec import Struct

from cribpi_web.access.admission import Admission


class Invitation(Struct):
    """As the API gives it."""

    address: str
    link: str
    code: str  # for a guest; empty where the table is open to all


def for_a_guest(admission: Admission, address: str) -> Invitation:
    if admission.open_to_all:
        return Invitation(address, f"{address}/join", "")
    invitation = admission.invite()
    return Invitation(address, f"{address}/join?invitation={invitation.token}", invitation.code)


def for_an_owner(admission: Admission, address: str) -> Invitation:
    return Invitation(address, owners_link(admission.key, address), for_a_guest(admission, address).code)


def owners_link(key: str, address: str) -> str:
    return f"{address}/join?key={key}"


def qr_code(link: str) -> Markup:
    import segno  # kept off the start-up path

    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))
