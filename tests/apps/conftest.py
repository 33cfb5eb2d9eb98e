import logging

import pytest


@pytest.fixture(autouse=True)
def _nothing_is_logged(caplog):
    yield
    records = caplog.get_records("call")
    assert [each.getMessage() for each in records if each.levelno >= logging.WARNING] == []
