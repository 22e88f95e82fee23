import pytest

from tests.web.tables import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web"))
    server.start()
    yield server
    server.kill()
