"""A case to cut or to print, made from a layout. Lengths are in millimetres, seen from above, y towards you."""


class CaseError(Exception):
    """This layout and these options cannot make a case. The message is one sentence or two, for the user."""
