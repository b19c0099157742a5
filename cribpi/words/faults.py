"""A fault, with its cure."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cribpi.words.language import N_, _

Part = Literal["strip", "display", "buttons", "dials", "buzzer", "camera", "network", "storage", "opponent"]
FaultCode = Literal[
    "no_network_manager", "network_denied", "no_hotspot", "spi_off", "no_permission", "spi_buffer",
    "no_serial", "no_wled", "no_gpio", "failed", "no_reader", "no_camera_module", "no_webcam", "no_stream",
    "bad_source", "wrong_login", "untrusted_certificate", "still_address", "not_a_stream", "bad_frames",
    "camera_frozen", "camera_stopped", "disk_full", "restored", "missing", "no_backup", "went_back",
    "repaired", "unreadable_match", "unreadable_in_backup", "no_adviser",
]  # fmt: skip

_PARTS: dict[Part, str] = {
    "strip": N_("The LED strip is not working, but scoring goes on."),
    "network": N_("The board cannot manage its Wi-Fi, but scoring goes on."),
    "display": N_("The score display is not working, but scoring goes on."),
    "buttons": N_("The buttons are not working, but scoring goes on."),
    "dials": N_("The dials are not working, but scoring goes on."),
    "buzzer": N_("The buzzer is not working, but scoring goes on."),
    "camera": N_("The camera is not working, so tap the cards for now."),
}
CURES: dict[FaultCode, str] = {
    "no_network_manager": N_(
        "NetworkManager does not answer (%(detail)s). For the fix, open Board, “Check the board”, or run “cribpi doctor”."
    ),
    "network_denied": N_("cribpi may not change the network. Run the installer again."),
    "no_hotspot": N_(
        "The hotspot did not start. For the fix, open Board, “Check the board”, or run “cribpi doctor”."
    ),
    "spi_off": N_(
        "SPI is switched off: there is no %(detail)s. For the fix, open Board, “Check the board”, or run “cribpi doctor”."
    ),
    "no_permission": N_("cribpi may not open %(detail)s. Run “cribpi doctor” for the group to join."),
    "spi_buffer": N_("The SPI buffer is too small. Add spidev.bufsiz=%(detail)s to cmdline.txt and reboot."),
    "no_serial": N_("Nothing answers at %(detail)s. Check the USB cable, and the port in the settings."),
    "no_wled": N_("WLED does not answer at %(detail)s. Check its power, and the address in the settings."),
    "no_gpio": N_(
        "The GPIO pins cannot be used (%(detail)s). For the fix, open Board, “Check the board”, or run “cribpi doctor”."
    ),
    "failed": N_("Check its wiring and power (%(detail)s). It is tried again every second."),
    "no_reader": N_("Its libraries are missing. Install cribpi[camera], or on a Pi run install.sh --camera."),
    "no_camera_module": N_("No camera module answers (%(detail)s). Switch off and check its ribbon cable."),
    "no_webcam": N_(
        "There is no webcam at %(detail)s. Check its cable, and the source in the settings. On a Mac, allow your terminal under System Settings, Privacy & Security, Camera."
    ),
    "bad_source": N_(
        "Its source in the settings is not “pi”, a webcam’s number or path, or an http:// or https:// address. In a password, write @ / ? # as their URL codes."
    ),
    "no_stream": N_(
        "No stream comes from %(detail)s. Check that the camera app is running on this network, and its address and port in the settings."
    ),
    "wrong_login": N_(
        "%(detail)s wants the right user name and password. Put them in the source, as http://user:password@host/…"
    ),
    "untrusted_certificate": N_(
        "The certificate of %(detail)s is self-signed, or cannot be trusted for another reason. Use the camera’s http:// address."
    ),
    "still_address": N_(
        "The address at %(detail)s gives one still picture. Use the camera’s MJPEG address, which often ends in /video or /stream."
    ),
    "not_a_stream": N_(
        "%(detail)s answers, but not with an MJPEG stream. Use the camera’s MJPEG address, which often ends in /video or /stream."
    ),
    "bad_frames": N_(
        "The stream from %(detail)s has no usable picture. Set the camera to MJPEG at 1280 x 720, and check its Wi-Fi."
    ),
    "camera_frozen": N_(
        "Its picture has stopped. It is being restarted; if that goes on, check its cable or Wi-Fi."
    ),
    "camera_stopped": N_("Its program stopped (%(detail)s), and is being restarted."),
    "no_adviser": N_("The board cannot think just now, perhaps for lack of memory. It keeps trying."),
    "disk_full": N_(
        "Nothing can be saved, so nothing can be scored. Free some room on the disk. (%(detail)s)"
    ),
    "restored": N_(
        "The saved games were damaged, so the newest good backup is in use. Check the score. "
        "The damaged file is kept as %(detail)s."
    ),
    "missing": N_("The saved games were missing, so the newest good backup is in use. Check the score."),
    "no_backup": N_(
        "The saved games were damaged and there was no good backup, so the board starts afresh. "
        "The damaged file is kept as %(detail)s."
    ),
    "went_back": N_(
        "The saved games are older than they were, so the last taps may be missing. Check the score."
    ),
    "unreadable_in_backup": N_(
        "The backup was restored, but not all of its matches can be read. Unreadable: %(detail)s."
    ),
    "repaired": N_(
        "The saved games were damaged, and have been repaired. The damaged file is kept as %(detail)s."
    ),
    "unreadable_match": N_("The last game cannot be read. It is kept, and the other games are not affected."),
}


LossKind = Literal["match", "last_taps", "names", "tallies", "notes", "preferences"]
MOST_LOSSES_NAMED = 5
_LOSSES: dict[LossKind, str] = {
    "match": N_("A match is lost: %(what)s."),
    "last_taps": N_("Taps may be missing from the game that now stands at %(what)s."),
    "names": N_("A player who was renamed lately may have their old name."),
    "tallies": N_("Check the wins on wood, if they were changed lately."),
    "notes": N_("Recent notes on games may be lost, such as throws or which games are left out."),
    "preferences": N_("Check which game is on the table, and the settings."),
}


class Loss(NamedTuple):
    """Something that a repair could find neither in the damaged database nor in a backup."""

    kind: LossKind
    what: str = ""


def fault_text(part: Part, code: FaultCode, detail: str, losses: Sequence[Loss] = ()) -> str:
    sentences = [_(_PARTS[part])] if part in _PARTS else []
    sentences.append(_(CURES[code], detail=detail))
    sentences += [_(_LOSSES[loss.kind], what=loss.what) for loss in losses[:MOST_LOSSES_NAMED]]
    if (more := len(losses) - MOST_LOSSES_NAMED) > 0:
        sentences.append(_("Other losses: %(number)s. The board’s log names them.", number=more))
    elif code == "repaired" and not losses:
        sentences.append(_("Nothing was lost."))
    return " ".join(sentences)
