"""A button gets no reply, so what goes wrong is said somewhere else."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cribpi.health import Fault, Health
from cribpi.rules.refusals import Problem
from cribpi.storage.database import StorageFailure
from cribpi.table.table import Table
from cribpi.words.problems import explain

log = logging.getLogger(__name__)


@contextmanager
def failures_reported(table: Table, health: Health) -> Iterator[None]:
    """Tells the phones of a full disk, and logs a refusal."""
    try:
        yield
    except StorageFailure as failure:
        health.report("storage", Fault("storage", "disk_full", failure.facts["detail"]))
    except Problem as problem:
        log.info("A button did nothing: %s", explain(problem, table.now.names))
