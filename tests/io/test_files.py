"""A full disk, a kill and a second writer leave the earlier file whole."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mishaps import full_disk

from t2tlib import InputError
from t2tlib.io.files import decode, json_entries, locked, read_json, read_text, write_atomically, write_json


@pytest.fixture
def file(tmp_path):
    (tmp_path / "kept.json").write_text("0")
    return tmp_path / "kept.json"


def test_a_full_disk(file):
    with full_disk(), pytest.raises(InputError, match=r"kept\.json: cannot be written"):
        write_json(file, list(range(1000)))
    assert (read_json(file), list(file.parent.iterdir())) == (0, [file])


def test_a_full_disk_that_shows_only_on_flushing(file, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        write_json(file, 1)
    assert (read_json(file), list(file.parent.iterdir())) == (0, [file])


HALF_WRITTEN = """
import sys
from t2tlib.io.files import atomic_path, locked
with locked(sys.argv[1]), atomic_path(sys.argv[1]) as scratch:
    scratch.write_text("[1, ")
    print(flush=True)
    sys.stdin.read()
"""


def test_a_kill_leaves_the_file_whole_and_unlocked(file):
    command = [sys.executable, "-c", HALF_WRITTEN, file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        writer.kill()
    with locked(file):
        assert read_json(file) == 0


def test_writers_take_turns(file):
    def add_one(_):
        with locked(file):
            write_json(file, read_json(file) + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(20)))
    assert read_json(file) == 20


def test_links_permissions_and_long_names_survive(file):
    file.chmod(0o600)
    link = file.with_name("link")
    link.symlink_to(file)
    write_json(link, 1)
    assert (link.is_symlink(), read_json(file), file.stat().st_mode & 0o777) == (True, 1, 0o600)
    write_json(long := file.with_name("n" * 250), 2)
    assert read_json(long) == 2


def test_a_pipe_is_written_and_read_but_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(read_text, pipe)
        write_atomically(pipe, "text")
    assert (heard.result(), pipe.is_fifo()) == ("text", True)


def test_half_an_emoji_is_saved(file):
    write_json(file, "cut \ud83d")
    assert json.loads(file.read_text()) == "cut \ud83d"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_encodings(file, encoding):
    file.write_bytes('```json\r\n{"name": "José"}\r\n```'.encode(encoding))
    assert read_json(file) == {"name": "José"}


def test_utf_16_without_its_mark_is_refused_and_never_misread():
    with pytest.raises(InputError, match=r"file: is not a text file .* UTF-16 with byte-order mark"):
        decode("José".encode("utf-16-le"), "file")


@pytest.mark.parametrize("text", ['[{"a": 1}', '[{"a": [1]},', "["])
def test_a_list_that_ends_between_its_items_is_cut_off(text):
    with pytest.raises(InputError, match="the file is cut off"):
        list(json_entries(text, "file"))


@given(
    st.lists(
        st.sampled_from(["José", "Dončić", "ÉÈÀ", "°C", "–", "’s", "½", "王哲林", "\xa0", ",9\n", "Oak"]),
        max_size=8,
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]),
    st.sampled_from(["", "team"]),
)
def test_no_short_text_is_misread(pieces, encoding, start):
    text = start + " ".join(pieces)
    content = text.encode(encoding, errors="ignore")
    assert decode(content, "file") == content.decode(encoding)
