"""On the hotspot every name leads to the board. This answers the requests that were meant for the internet."""

from flask import Response, request

from cribpi_web.access import guards
from cribpi_web.site import site

_SUCCESS = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
# A phone fetches one of these to test a network. Any other answer opens a sign-in sheet, whose cookies
# are thrown away, so joining the table there would not last; and closing it can drop the network.
_PROBES = {
    "/generate_204": "",
    "/gen_204": "",
    "/hotspot-detect.html": _SUCCESS,
    "/library/test/success.html": _SUCCESS,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/canonical.html": '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>',
    "/success.txt": "success\n",
}


def answer_strays() -> Response | None:
    """Answers a request that was meant for the internet.

    It runs before the Host guard, so it must give away nothing but the board's address.
    """
    wifi = site().wifi
    if not wifi or wifi.status.state != "hotspot" or request.method not in ("GET", "HEAD"):
        return None
    if guards.is_for_us():
        return None
    if (expected := _PROBES.get(request.path)) is not None:
        return Response(expected, 200 if expected else 204)
    return Response(status=302, headers={"Location": site().address.for_phones() + "/"})
