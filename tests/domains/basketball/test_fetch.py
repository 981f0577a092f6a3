import hashlib
import http.server
import io
import socket
import tarfile
import threading

import pytest

from t2tlib import load_games

NAMES = [f"rotowire/{name}.json" for name in ("train", "valid", "test")]


def archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def files(games_file):
    return dict.fromkeys(NAMES, games_file.read_bytes())


@pytest.fixture
def serve(monkeypatch):
    """Serves one answer on the loopback address, and returns its URL."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answer = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.send_header("Content-Length", len(answer["body"]) + answer["lacking"])
            self.end_headers()
            self.wfile.write(answer["body"])

        def log_message(self, *_):
            pass

    def start(body, status=200, lacking=0):
        answer.update(body=body, status=status, lacking=lacking)
        return f"http://127.0.0.1:{server.server_port}/rotowire.tar.bz2"

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield start
        server.shutdown()


def test_it_fills_the_cache_with_progress_and_only_once(t2t, serve, files, tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / name)
    folder = tmp_path / "t2tlib/rotowire"
    status, out, error = t2t("data", "fetch", "--url", serve(archive(files | {"rotowire/notes.txt": b"x"})))
    assert (status, out, "100%" in error) == (0, f"{folder}\n", True)
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["test.json", "train.json", "valid.json"]
    assert len(load_games(folder / "valid.json")) == 12
    assert t2t("data", "fetch", "--url", serve(b"", status=500)) == (0, f"{folder}\n", "")


def test_a_local_archive_works_and_existing_files_are_kept(t2t, files, tmp_path):
    (tmp_path / "copy.tar.bz2").write_bytes(archive(files))
    (tmp_path / "train.json").write_text("mine")
    assert t2t("data", "fetch", "--url", tmp_path / "copy.tar.bz2", "--out", tmp_path)[0] == 0
    assert (tmp_path / "train.json").read_text() == "mine"
    assert (tmp_path / "test.json").exists()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda files: (b"", 404), "404 Client Error"),
        (lambda files: (archive(files), 200, 99), "cannot be downloaded"),
        (lambda files: (archive(files)[:-200],), "cut off"),
        (lambda files: (b"<html>Sign in</html>",), "not a tar archive"),
        (lambda files: (archive(files | {"../outside.json": b"x"}),), "points outside"),
        (lambda files: (archive(files | {NAMES[0]: "valid.json"}),), "has no train.json"),
        (lambda files: (archive(files | {NAMES[2]: b"[{"}),), ": test.json: line 1"),
    ],
)
def test_a_bad_download_leaves_nothing(t2t, serve, files, answer, message, tmp_path):
    status, _, error = t2t("data", "fetch", "--url", serve(*answer(files)), "--out", tmp_path / "data")
    assert (status, message in error) == (2, True), error
    assert not list(tmp_path.iterdir())


def test_an_archive_is_held_to_its_checksum(t2t, serve, files, tmp_path):
    packed = archive(files)
    words = "data", "fetch", "--url", serve(packed), "--out", tmp_path, "--sha256"
    status, _, error = t2t(*words, "0" * 64)
    assert (status, f"not {'0' * 64}" in error, list(tmp_path.iterdir())) == (2, True, [])
    assert t2t(*words, hashlib.sha256(packed).hexdigest().upper())[0] == 0


def test_being_offline_is_explained(t2t, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/rotowire.tar.bz2"
        status, _, error = t2t("data", "fetch", "--url", url, "--out", tmp_path)
    assert (status, "offline" in error) == (2, True)
