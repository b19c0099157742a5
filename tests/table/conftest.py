from contextlib import closing

import pytest

from tests.support.boards import Board


@pytest.fixture
def here(tmp_path):
    with closing(Board(tmp_path / "here")) as board:
        yield board


@pytest.fixture
def there(tmp_path):
    with closing(Board(tmp_path / "there")) as board:
        yield board
