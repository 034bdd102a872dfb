"""`areagame serve`."""


def serve() -> None:
    """Play in the browser."""
    raise NotImplementedError
