import pytest

from tests.web.site import serving


@pytest.fixture
def site(tmp_path):
    """Its working folder is one below `tmp_path`, so that there is somewhere outside it."""
    (root := tmp_path / "work").mkdir()
    with serving(root) as running:
        yield running
