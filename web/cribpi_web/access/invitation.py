"""What a phone needs in order to join."""

from markupsafe import Markup
from msgspec import Struct

from cribpi_web.access.admission import Admission


class Invitation(Struct):
    address: str
    link: str
    code: str  # empty where the table is open to all


def invitation(admission: Admission, address: str) -> Invitation:
    if admission.open_to_all:
        return Invitation(address, f"{address}/join", "")
    return Invitation(address, f"{address}/join?key={admission.secret}", admission.code)


def qr_code(link: str) -> Markup:
    import segno  # kept off the start-up path

    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))
