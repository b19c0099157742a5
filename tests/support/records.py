"""Whole texts and records, where the program itself works a match at a time."""

from cribpi.rules.history import replay
from cribpi.rules.notation.reader import read_matches
from cribpi.rules.notation.writer import with_header, write_body


def read_records(text):
    return [record for record, _ in read_matches(text)]


def write_record(record):
    return with_header(record, write_body(record, replay(record.setup, record.actions)))
