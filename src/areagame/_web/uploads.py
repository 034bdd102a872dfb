"""What a player sends, as files for as long as it takes to read them."""

import base64
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from attrs import frozen

from areagame._content.images import SUFFIXES
from areagame._model.errors import AreagameError, refusing
from areagame._web.folder import Folder, fit_name


@frozen
class Upload:
    name: str
    base64: str

    @property
    def content(self) -> bytes:
        try:
            return base64.b64decode(self.base64, validate=True)
        except ValueError:
            raise AreagameError(f"{self.name}: it did not arrive whole.") from None


@contextmanager
def lent(folder: Folder, name: str, content: bytes, beside: Sequence[Upload] = ()) -> Iterator[Path]:
    """The file, in a folder that holds only it and those `beside` it. Complaints call it by its own name."""
    refused = refusing(f"{name}: cannot put it in {folder.path}")
    with refused, tempfile.TemporaryDirectory(dir=folder.path, prefix=".upload-") as place:
        file = Path(place, fit_name(name))
        file.write_bytes(content)
        for other in beside:
            Path(place, fit_name(other.name)).write_bytes(other.content)
        try:
            yield file
        except AreagameError as error:
            raise AreagameError(str(error).replace(str(file), name)) from None


@contextmanager
def house_rules(folder: Folder, files: Sequence[Upload]) -> Iterator[list[Path]]:
    """Those that are no images, each with the images beside it."""
    images = [each for each in files if each.name.casefold().endswith(SUFFIXES)]
    texts = [each for each in files if each not in images]
    if images and not texts:
        raise AreagameError(f"{images[0].name}: add the house-rule file that names this image too.")
    with ExitStack() as stack:
        yield [stack.enter_context(lent(folder, each.name, each.content, images)) for each in texts]
