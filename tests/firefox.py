"""Debian's Firefox saves a script's file without telling Playwright, so we watch its downloads."""

import contextlib
import shutil
from types import SimpleNamespace


@contextlib.contextmanager
def expect_download(page, folder):
    """Stands in for `page.expect_download`."""
    for old in folder.iterdir():
        old.unlink()
    event = SimpleNamespace()
    yield event
    for _ in range(300):
        page.wait_for_timeout(100)
        files = list(folder.iterdir())
        if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
            break
    else:
        raise TimeoutError("Firefox saved no file")
    [file] = files

    def save_as(path):
        path.parent.mkdir(exist_ok=True)
        shutil.copy(file, path)

    event.value = SimpleNamespace(suggested_filename=file.name, path=lambda: file, save_as=save_as)
