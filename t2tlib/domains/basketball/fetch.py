"""Downloads the official RotoWire files."""

import tarfile
import tempfile
from pathlib import Path

import pooch

from t2tlib.domains.basketball.rotowire import parse_games
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.files import PathLike, decode, write_atomically

ROTOWIRE_URL = "https://github.com/harvardnlp/boxscore-data/raw/master/rotowire.tar.bz2"
_FILES = ("train.json", "valid.json", "test.json")


def fetch_rotowire(folder: PathLike | None, url: str, sha256: str | None) -> Path:
    """Fills `folder` from the archive at `url`, which may be a local file. Files already there are kept."""
    target = Path(folder or pooch.os_cache("t2tlib") / "rotowire")
    if missing := [name for name in _FILES if not (target / name).exists()]:
        with tempfile.TemporaryDirectory() as scratch:
            archive = _download(url, scratch) if "://" in url else url
            if not Path(archive).is_file():
                raise InputError(f"{url}: no such file")
            if sha256 and sha256.lower() != (found := pooch.file_hash(archive)):
                raise InputError(f"{url}: its SHA-256 is {found}, not {sha256}")
            contents = _unpacked(archive, url)
        for name in missing:
            write_atomically(target / name, contents[name])
    return target


def _download(url: str, folder: str) -> str:
    pooch.get_logger().setLevel("WARNING")  # its advice on hashes is for programmers
    try:
        return str(pooch.retrieve(url, None, "archive", folder, progressbar=True))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{url}: cannot be downloaded ({error}). If this machine is offline, "
            "get the archive elsewhere and pass its path as --url"
        ) from None


def _unpacked(archive: str, source: str) -> dict[str, bytes]:
    """The three files, once all have been read as games. No path or link in the archive is ever followed."""
    contents = {}
    try:
        with tarfile.open(archive) as tar:
            for member in filter(tarfile.TarInfo.isfile, tar):
                if (path := Path(member.name)).is_absolute() or ".." in path.parts:
                    raise InputError(f"{source}: refused, because its entry {path} points outside it")
                if path.name in _FILES and (file := tar.extractfile(member)):
                    limits.FILE.check(member.size, f"{source}: {path.name}")
                    contents[path.name] = file.read()
    except (tarfile.TarError, EOFError, OSError):
        raise InputError(f"{source}: is not a tar archive, or is cut off") from None
    for name in _FILES:
        if name not in contents:
            raise InputError(f"{source}: the archive has no {name}")
        parse_games(decode(contents[name], f"{source}: {name}"), f"{source}: {name}")
    return contents
