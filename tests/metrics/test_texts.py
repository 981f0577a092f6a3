import pytest

from t2tlib.metrics.texts import as_tokens, load_texts


@pytest.mark.parametrize(
    "content",
    [b"a\nb", b"a\r\nb\r\n", b"\xef\xbb\xbfa\nb\n", b"a\nb\n\n \n", "a\nb\n".encode("utf-16")],
)
def test_files_as_people_save_them(tmp_path, game, content):
    (tmp_path / "texts").write_bytes(content)
    assert load_texts(tmp_path / "texts", [game, game]) == ["a", "b"]


def test_only_a_line_feed_ends_a_summary(tmp_path, game):
    (tmp_path / "texts").write_text("a\u2028b\fc\n", encoding="utf-8")
    assert len(load_texts(tmp_path / "texts", [game])) == 1


def test_tokenised_texts_keep_their_tokens_and_prose_is_tokenised():
    assert as_tokens(["He went 7/18 , at Banker's ."]) == [["He", "went", "7/18", ",", "at", "Banker's", "."]]
    assert as_tokens(["He went 7-18, twice."]) == [["He", "went", "7", "-", "18", ",", "twice", "."]]
