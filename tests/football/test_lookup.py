import re
from pathlib import Path

import pytest
from football.match_files import xml_match

from t2tlib import InputError
from t2tlib.football import Reporter, copy_templates, load_matches
from t2tlib.football.lookup import load_database
from t2tlib.football.ruleset import RULES
from t2tlib.football.topic import COMMON_SLOTS, KINDS


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("goal:\n  always: |\n    {player} scored.\n\n    {playr} scored.", 6, "did you mean 'player'"),
        ("goal:\n  openr: |\n    {player} scored.", 3, "unknown goal rule 'openr'; did you mean 'opener'"),
        ("setting:\n  opener: |\n    Hello.", 3, "unknown setting rule"),
        ("gaol:\n  always: |\n    {player} scored.", 2, "unknown topic 'gaol'"),
        ("goal:\n  always: |\n    {player scored.", 4, "has no partner"),
        ("goal:\n  always: |\n    {player} [finally] scored.", 4, "holds no slot"),
        ("goal:\n  always: |\n    {team} scored.", 4, "must use {player}"),
        ("goal:\n  always: |\n    {player:genitive} goal.", 4, "unknown form"),
        ("goal:\n  always: |\n    {player:a|b} goal.", 4, "a slot that is a count"),
        ("goal:\n  late, not late: |\n    {player} scored.", 3, "can never both hold"),
        ("goal:\n  always:\n    - {player}", 4, "put it in quotes"),
        ("goal:\n  always: {player} scored.", 3, "not valid YAML"),
        ("goal:\n  always:", 3, "no templates"),
        ("goal: scored", 2, "expected lines"),
    ],
)
def test_a_faulty_template_is_named_by_file_and_line(own_templates, body, line, cause):
    path = own_templates / "en" / "added.yaml"
    path.write_text(f"format: 1\n{body}\n")
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: line {line}: .*{re.escape(cause)}"):
        Reporter("en", templates=own_templates)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format: 1", "format: 2", "line 3: format 2 is not known"),
        ("format: 1", "", "must state `format: 1`"),
        ("'1': first", "'(1': first", r"line \d+: not a valid regular expression"),
        ("'1': first", r"'1': '\3'", r"line \d+: not a valid replacement"),
        ("and: and\n", "", "lacks the section and"),
        ("who: home", "who: hosts", r"line \d+: unknown who"),
    ],
)
def test_a_faulty_grammar_is_refused(own_templates, old, new, cause):
    path = own_templates / "en" / "grammar.yaml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=f"grammar.yaml: .*{cause}"):
        Reporter("en", templates=own_templates)


def test_own_templates_replace_the_shipped_ones(own_templates, read):
    (own_templates / "en").rename(own_templates / "scots")
    headlines = own_templates / "scots" / "headline.yaml"
    headlines.unlink()
    with pytest.raises(InputError, match="has no templates for headline_win, headline_draw"):
        Reporter("scots", templates=own_templates)
    headlines.write_text(
        "format: 1\r\nheadline_win:\r\n  ours: |\r\n    # a note\r\n"
        "    Braw win for {team}[ thanks to {hero}]\r\n"
        "headline_draw:\r\n  always: A draw\r\nheadline_shootout:\r\n  always: [Penalties]\r\n",
        encoding="utf-8-sig",
    )
    reporter, match = Reporter("scots", templates=own_templates), read(xml_match(("Goal", "home", 8, 10)))
    headline = reporter.write(match, "home").sentences[0]
    assert (headline.text, headline.origin) == ("Braw win for Noordhaven", "scots/headline.yaml:5")
    with pytest.raises(InputError, match=r"no template for headline_win .* the rules that hold are .*theirs"):
        reporter.write(match, "away")


def test_copying_overwrites_nothing(own_templates):
    (own_templates / "en" / "goals.yaml").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        copy_templates(own_templates)
    assert (own_templates / "en" / "goals.yaml").read_text() == "mine"


@pytest.mark.parametrize("language", ["en", "nl"])
def test_shipped_templates_cover_every_topic_and_are_all_different(language):
    templates = load_database(language).templates
    assert templates.keys() == KINDS.keys()
    for kind, found in templates.items():
        texts = [template.text for template in found]
        assert len(texts) == len(set(texts)), kind


def test_the_manual_lists_every_topic_slot_and_rule():
    manual = (Path(__file__).parents[2] / "docs" / "football.md").read_text(encoding="utf-8")
    slots = " ".join([COMMON_SLOTS, *(kind.slots for kind in KINDS.values())]).split()
    assert [name for name in (*KINDS, *RULES, *slots) if f"`{name}`" not in manual] == []


def test_templates_from_an_earlier_release_borrow_what_they_lack(own_templates):
    (own_templates / "en" / "ties.yaml").unlink()
    (match,) = load_matches(Path(__file__).parent / "cases/awarded.json")
    assert "awarded" in Reporter("en", templates=own_templates).write(match).text
    (own_templates / "en").rename(own_templates / "scots")
    with pytest.raises(InputError, match="no template for headline_awarded"):
        Reporter("scots", templates=own_templates).write(match)
