"""The sizes of what goes inside. hardware/case.md says which have a source and which are estimates."""

from typing import NamedTuple


class Component(NamedTuple):
    """The box that a part needs, with its wires."""

    name: str
    length: float
    width: float
    height: float


PLAY = 0.3  # on each side of whatever must drop into an opening

LED = 5.0  # a side of the 5050 package
NARROW_STRIP = 10.0
WIDE_STRIP = 12.0
WIDE_STRIP_BELOW_PITCH = 8.0  # strips of 144 a metre are the wide ones
PANEL_LEADS = Component("Panel leads", 60, 40, 0)  # they leave its back near each end and in the middle

PI = Component("Pi Zero 2 W", 65, 30, 19)  # on 3 mm stand-offs, with wires soldered to its header
PI_HOLES_APART = (58.0, 23.0)
PI_HOLE = 2.75

FUSE = Component("Fuse", 55, 18, 16)
CAPACITOR = Component("1000 µF", 25, 13, 13)  # lying down
SHIFTER = Component("74AHCT125", 45, 30, 14)  # on its perfboard
SOCKET = Component("Socket", 18, 20, 18)  # behind its plate, with the nut
TIE_SLOT = (4.0, 2.0)
CAMERA_SLOT = (4.0, 20.0)  # for a ribbon of 16 mm, with its stiff end

BUTTON_HOLE = 12.2
BUTTON_NUT = 19.0  # across the corners, with play

DIAL_HOLE = 7.2  # for a bushing with an M7 thread
DIAL_BODY = 20.0  # across its corners and pins, with play
DIAL_KNOB = 20.0

DISPLAY_BOARD = (82.4, 15.0)
DISPLAY_DIGITS = (60.7, 14.5)
DISPLAY_DIGITS_OFF_CENTRE = 2.0
DISPLAY_LEDGE = 5.0  # of bare board at each end, outside the rows of pins

SCREW_HOLE = 3.4  # M3
NUT_AND_WASHERS = 3.5
