"""What is fitted to the board, as far as a phone may say so. The current cap is deliberately not here."""

from typing import Literal

from msgspec import Struct, structs

CameraKind = Literal["none", "module", "webcam"]
LayoutName = Literal["classic", "long", "long-3", "panel"]
ColourOrder = Literal["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"]


class Parts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """None leaves a choice to the settings file."""

    buttons: bool | None = None
    dials: bool | None = None
    display: bool | None = None
    buzzer: bool | None = None
    camera: CameraKind | None = None
    layout: LayoutName | None = None
    wled: str | None = None  # a controller's address, or empty for a strip that is wired to this computer
    colour_order: ColourOrder | None = None
    reverse: bool | None = None
    mirror: bool | None = None

    def given(self) -> dict[str, object]:
        return {name: value for name, value in structs.asdict(self).items() if value is not None}
