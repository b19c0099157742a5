"""Who has been let in: the board's key, the phones that have joined, and the invitation."""

import hmac
import logging
import secrets
import threading
import time
from datetime import date

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules.refusals import Conflict, Problem
from cribpi.storage.folder import Folder
from cribpi_web.access.error_codes import PHONE_GONE, TOO_MANY_GUESSES, WRONG_CODE
from cribpi_web.access.invitations import GUESSES_EACH, OpenInvitation
from cribpi_web.access.join_requests import JoinRequests
from cribpi_web.access.phones import Phone, Way, hash_of
from cribpi_web.access.private_file import PrivateFile
from cribpi_web.roles import Role

MOST_PHONES = 100
SHOWING_SECONDS = 600


class Denied(Problem):
    pass


class TooManyGuesses(Problem):
    pass


class _Register(Struct, frozen=True):
    phones: tuple[Phone, ...] = ()
    last_number: int = 0
    invitation: OpenInvitation | None = None


class Admission:
    def __init__(self, folder: Folder, open_to_all: bool) -> None:
        self.open_to_all, self.asking, self._lock = open_to_all, JoinRequests(), threading.RLock()
        self._key_file, self._file = PrivateFile(folder.key), PrivateFile(folder.phones)
        self._register = _read_register(self._file.read())
        self._on_show: tuple[str, float] = ("", 0)  # the invitation that a TV may show, and until when
        self.key = self._key_file.read()
        if len(self.key) < 16 or not self.key.isascii():
            self.key = new_key()
            self._key_file.write_when_possible(self.key)

    @property
    def phones(self) -> tuple[Phone, ...]:
        return self._register.phones

    @property
    def invitation(self) -> OpenInvitation | None:
        """Returns the invitation that still lets guests in."""
        last = self._register.invitation
        return last if last and last.seconds_left else None

    def phone_with(self, key: str) -> Phone | None:
        key_hash = hash_of(key)
        return next((phone for phone in self.phones if phone.key_hash == key_hash), None)

    def role_of(self, key: str) -> Role:
        if self.is_board_key(key):
            return Role.OWNER
        if phone := self.phone_with(key):
            return phone.role
        return Role.GUEST if self.open_to_all else Role.STRANGER

    def is_board_key(self, key: str) -> bool:
        return _same(key, self.key)

    def is_invited(self, token: str) -> bool:
        invitation = self.invitation
        return bool(invitation and _same(token, invitation.token))

    def check_code(self, code: str, address: str) -> None:
        with self._lock:
            if not (invitation := self.invitation):
                raise Denied(WRONG_CODE)
            if invitation.wrong_guesses.count(address) >= GUESSES_EACH:
                raise TooManyGuesses(TOO_MANY_GUESSES)
            if not _same("".join(filter(str.isalnum, code)), invitation.code):
                self._note(invitation=replace(invitation, wrong_guesses=(*invitation.wrong_guesses, address)))
                raise Denied(WRONG_CODE)

    def invite(self) -> OpenInvitation:
        """Returns the present invitation, or makes one."""
        with self._lock:
            if not (invitation := self.invitation):
                self._note(invitation=(invitation := OpenInvitation.new(self._register.last_number)))
            return invitation

    def show_invitation(self, is_on: bool) -> None:
        """Puts the invitation on the big board, or takes it off.

        The big board is open to the whole network, so it shows an invitation only for a few minutes.
        """
        self._on_show = (self.invite().token, time.monotonic() + SHOWING_SECONDS) if is_on else ("", 0)

    @property
    def invitation_on_show(self) -> OpenInvitation | None:
        (token, until), invitation = self._on_show, self.invitation
        return invitation if invitation and invitation.token == token and time.monotonic() < until else None

    def end_invitation(self) -> None:
        with self._lock:
            self._commit(invitation=None)

    def add_phone(self, role: Role, way: Way, device: str) -> tuple[Phone, str]:
        """Returns the phone and its key. A full list drops the guest who has been away longest."""
        key, today = new_key(), date.today().isoformat()
        with self._lock:
            phones = list(self.phones)
            if len(phones) >= MOST_PHONES:
                phones.remove(min(phones, key=lambda each: (each.role, each.used_on, -each.number)))
            phone = Phone(self._register.last_number + 1, hash_of(key), role, way, device, today, today)
            self._note(phones=(*phones, phone), last_number=phone.number)
        return phone, key

    def note_visit(self, key: str, player: int | None) -> None:
        """Helps an owner to tell the phones apart."""
        with self._lock:
            if phone := self.phone_with(key):
                visited = replace(phone, used_on=date.today().isoformat(), player=player or phone.player)
                if visited != phone:
                    self._note(phones=self._with(visited))

    def make_owner(self, number: int) -> None:
        with self._lock:
            self._note(phones=self._with(replace(self._numbered(number), role=Role.OWNER)))

    def withdraw(self, number: int) -> None:
        """Withdraws a phone. The invitation ends too, or that phone could use it to come straight back."""
        with self._lock:
            leaving = self._numbered(number)
            self._commit(phones=tuple(each for each in self.phones if each != leaving), invitation=None)

    def renew_key(self) -> None:
        """Withdraws every phone as well."""
        with self._lock:
            self._commit(phones=(), invitation=None)
            self._key_file.write(key := new_key())
            self.key = key

    def retry_saving(self) -> None:
        with self._lock:
            self._key_file.retry()
            self._file.retry()

    def _numbered(self, number: int) -> Phone:
        for phone in self.phones:
            if phone.number == number:
                return phone
        raise Conflict(PHONE_GONE)

    def _with(self, changed: Phone) -> tuple[Phone, ...]:
        return tuple(changed if each.number == changed.number else each for each in self.phones)

    def _note(self, **changes: object) -> None:
        self._register = replace(self._register, **changes)
        self._file.write_when_possible(msgspec.json.encode(self._register).decode())

    def _commit(self, **changes: object) -> None:
        register = replace(self._register, **changes)
        self._file.write(msgspec.json.encode(register).decode())
        self._register = register


def _read_register(text: str) -> _Register:
    try:
        return msgspec.json.decode(text or "{}", type=_Register)
    except msgspec.DecodeError:
        logging.getLogger(__name__).warning("The list of phones is damaged, so each must join again.")
        return _Register()


def new_key() -> str:
    return secrets.token_hex(12)


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)
