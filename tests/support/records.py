"""Whole texts and records, where the program itself works a match at a time."""

from cribpi.notation.reader import read_matches
from cribpi.notation.writer import with_header, write_body
from cribpi.rules.history import replay


def read_records(text):
    return [record for record, _ in read_matches(text)]


def write_record(record):
    return with_header(record, write_body(record, replay(record.setup, record.actions)))
