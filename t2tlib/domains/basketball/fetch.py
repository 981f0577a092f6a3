"""Downloads the official RotoWire files."""

import http.client
import shutil
import tarfile
import tempfile
import urllib.error
import urllib.request
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path
from tqdm import tqdm

from t2tlib.domains.basketball.rotowire import load_games
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, atomic_path

ROTOWIRE_URL = "https://github.com/harvardnlp/boxscore-data/raw/master/rotowire.tar.bz2"
_FILES = ("train.json", "valid.json", "test.json")
_LARGEST_FILE = 1 << 30  # bytes; the official train.json has under 50 million
_PATIENCE = 30  # seconds without a byte


def fetch_rotowire(folder: PathLike | None = None, url: str = ROTOWIRE_URL) -> Path:
    """Fills `folder` from the archive at `url`, which may be a local file. Files already there are kept."""
    target = Path(folder or user_cache_path("t2tlib") / "rotowire")
    missing = [name for name in _FILES if not (target / name).exists()]
    if not missing:
        return target
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archive = _download(url, scratch / "archive") if "://" in url else Path(url)
        _unpack(archive, scratch, url)
        for file in missing:
            with atomic_path(target / file) as partial:
                shutil.copyfile(scratch / file, partial)
    return target


def _download(url: str, path: Path) -> Path:
    try:
        with urllib.request.urlopen(url, timeout=_PATIENCE) as response, path.open("wb") as file:
            size = int(response.headers.get("Content-Length") or 0)
            with tqdm(desc="downloading", total=size or None, unit="B", unit_scale=True) as bar:
                while block := response.read(1 << 16):
                    bar.update(file.write(block))
            if file.tell() < size:
                raise InputError(
                    f"{url}: the download broke off after {file.tell()} of {size} bytes; try again"
                )
    except InputError:
        raise
    except urllib.error.HTTPError as error:
        raise InputError(f"{url}: the server answered {error.code} {error.reason}") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise InputError(
            f"{url}: cannot be downloaded ({getattr(error, 'reason', error)}). If this machine is offline, "
            "get the archive elsewhere and pass its path as --url"
        ) from None
    return path


def _unpack(archive: Path, folder: Path, source: str) -> None:
    """Copies out the three files by content. No path, link or mode in the archive reaches the file system."""
    if not archive.is_file():
        raise InputError(f"{source}: no such file")
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                path = PurePosixPath(member.name)
                if path.is_absolute() or ".." in path.parts:
                    raise InputError(
                        f"{source}: refused, because its entry {member.name!r} points outside it"
                    )
                if path.name in _FILES and member.isfile():
                    if member.size > _LARGEST_FILE:
                        raise InputError(f"{source}: {member.name} is too large ({member.size} bytes)")
                    content = tar.extractfile(member)
                    assert content is not None
                    (folder / path.name).write_bytes(content.read())
    except (tarfile.TarError, EOFError, OSError):
        raise InputError(f"{source}: is not a tar archive, or is cut off") from None
    for name in _FILES:
        if not (folder / name).exists():
            raise InputError(f"{source}: the archive has no {name}")
        try:
            load_games(folder / name)
        except InputError as error:
            raise InputError(f"{source}: {str(error).replace(str(folder / name), name)}") from None
