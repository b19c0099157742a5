"""A table on a store of its own."""

from contextlib import closing, contextmanager

from cribpi.storage.store import Store
from cribpi.table.table import Table


@contextmanager
def open_table(folder, has_camera=False):
    with closing(Store(folder)) as store, closing(Table(store, has_camera)) as table:
        yield table
