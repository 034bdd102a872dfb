import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch, request):
    """No test touches the user's own. It is made only if a test stores something."""
    folder = tmp_path_factory.getbasetemp() / f"data-{abs(hash(request.node.nodeid))}"
    monkeypatch.setenv("AREAGAME_DATA", str(folder))
    return folder
