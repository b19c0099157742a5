"""How a driver says what went wrong."""

from cribpi.words.faults import FaultCode


class DeviceFailure(Exception):
    """A failure with a known cure."""

    def __init__(self, code: FaultCode, detail: object) -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, str(detail)
