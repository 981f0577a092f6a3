import dataclasses
import datetime

import pytest
from samples import invented_game
from systems import GAME, GAMES, corpus_of, model_of

import t2tlib
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.decoding.beam import beam_search
from t2tlib.decoding.constraints import Constraints, Directions
from t2tlib.decoding.guard import Guard
from t2tlib.decoding.hypotheses import Path
from t2tlib.decoding.refusals import Objection
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.generation.history import History
from t2tlib.generation.judge import CheckingJudge
from t2tlib.generation.replay import locate
from t2tlib.metrics.content import confirmed, distinct
from t2tlib.model.system import NO_CELL


def against(is_wrong, kind="word", expected=None):
    def judge(tokens, context):
        wrong = [place for place, token in enumerate(tokens) if is_wrong(token)]
        return [Objection(place, place + 1, kind, tokens[place], expected) for place in wrong], context

    return judge


def search(system, games, judge=None, **arguments):
    corpus = corpus_of(system)
    examples, judges = [corpus.examples[i] for i in games], [judge] * len(games) if judge else ()
    network = model_of(system).network
    return beam_search(network, examples, corpus.vocabulary, corpus.config, judges=judges, **arguments)


@pytest.mark.parametrize("system", ["full", "ncp", "plus"])
def test_no_refused_word_is_left_and_batch_mates_change_nothing(system):
    games = (0, 7, 23)

    def grid(places):
        return map(max, zip(*(corpus_of(system).examples[i].columns.shape for i in places), strict=True))

    wrong = {best.words[9] for best in search(system, games)} - SENTENCE_ENDS
    judge = against(wrong.__contains__)
    together = search(system, games, judge)
    assert any(best.refusals for best in together)
    for game, best in zip(games, together, strict=True):
        assert wrong.isdisjoint(best.words)
        [alone] = search(system, [game], judge)
        assert (alone.words, alone.refusals) == (best.words, best.refusals)
        assert locate(alone.cells, *grid([game])) == locate(best.cells, *grid(games))
        assert alone.score == pytest.approx(best.score)


@pytest.mark.parametrize("system", ["full", "plus"])
def test_a_rewound_game_is_in_the_state_that_its_words_lead_to(system):
    [free] = search(system, [23])
    [guarded] = search(system, [23], against(next(w for w in free.words[9:] if w != ".").__eq__))
    [forced] = search(system, [23], directions=Directions(tuple(" ".join(guarded.words).split())))
    assert guarded.refusals
    assert (forced.words, forced.previous) == (guarded.words, guarded.previous)
    assert forced.score == pytest.approx(guarded.score)


def test_a_true_text_is_unchanged_even_if_the_beam_held_wrong_ones():
    seen = set()
    [free] = search("full", [23], watch=lambda game, words, score: seen.update(words))
    others = seen - set(" ".join(free.words).split()) - {"</s>"}
    assert others
    assert search("full", [23], against(others.__contains__)) == [free]


def test_a_judge_who_refuses_everything_gets_no_text():
    [best] = search("full", [23], against(lambda token: True))
    assert best.words == []
    assert best.refusals


def test_the_users_prefix_is_never_refused():
    prefix = Directions(("They", "lost", "."))
    [best] = search("full", [23], against("lost".__eq__), directions=prefix)
    assert best.words[:3] == ["They", "lost", "."]


def way_round(sentence, wrong, kind, expected, **arguments):
    """The words that the guard keeps of a refused sentence, and those that it bans next."""
    words = ["<pad>", *dict.fromkeys([*sentence.split(), "7", "seven", "9", "points"])]
    written = list(map(words.index, sentence.split()))
    cells = [0 if word[0].isupper() or word.isdecimal() else NO_CELL for word in sentence.split()]
    guard = Guard(against(wrong.__eq__, kind, expected), course := Constraints(words, ()), **arguments)
    guard.refuse(Path(written, [], cells), guard.fault(written))
    return " ".join(course.text(course.forced)), set(course.text(course.banned(course.forced)))


@pytest.mark.parametrize(
    ("sentence", "objection", "kept", "banned"),
    [
        ("Oak had 12 points .", ("12", "number", "7"), "Oak had", {"12", "9"}),
        ("Oak had 12 points .", ("12", "number", "did not play"), "", {"Oak"}),
        ("Oak had 12 points and a block .", ("a", "number", "0"), "Oak had 12 points", {"and"}),
        ("Oak was the only starter .", ("only", "word", "also Elm"), "Oak", {"was", "only"}),
        ("then only he hit double figures .", ("double", "word", ""), "", {"then", "double"}),
        ("Oak had 12 points off the bench .", ("bench", "word", ""), "Oak had 12 points", {"off", "bench"}),
    ],
)
def test_the_way_round_a_fault(sentence, objection, kept, banned):
    assert way_round(sentence, *objection) == (kept, banned)


def test_late_in_a_text_wrong_wording_ends_it_and_a_wrong_number_is_mended():
    kept, _ = way_round("Oak won . Elm was the only starter .", "only", "word", "", enough=3)
    assert kept.split()[:3] == ["Oak", "won", "."]
    assert "Elm" not in kept
    assert way_round("Oak won . Elm had 12 points .", "12", "number", "7", enough=3)[0] == "Oak won . Elm had"


def test_the_judge_objects_to_a_figure_that_the_table_lacks():
    game = invented_game({"Remy Oak": {"PTS": 31}}, {"Ivo Elm": {}})
    judge = CheckingJudge(game, History([game]))

    def objections(text):
        return [(one.start, one.expected) for one in judge(text.split(), None)[0]]

    assert objections("Remy Oak scored 31 points .") == []
    assert objections("Remy Oak scored 30 points .") == [(3, "31")]
    assert objections("The Gulls had 20 assists .") == [(3, "not in the table")]


def test_the_judge_sees_no_later_game(league):
    game = league.test[0]
    team = game.rows[-1].entity
    text = f"The {team} will host the Celtics on Monday .".split()
    earlier = [past for past in league.games if past.date < game.date]
    assert t2tlib.load_model("template").read(game, text, league.games).check.errors
    for history in (earlier, league.games):
        assert CheckingJudge(game, History([game], history))(text, None)[0] == []


def test_the_shipped_model_states_no_wrong_fact_under_the_guard(league):
    lone = [dataclasses.replace(game, date=datetime.date(2024, 1, 1)) for game in league.test[:3]]
    for summary in t2tlib.load_model("plus").describe_all(lone, guard=True, beam=2, max_length=110):
        facts = distinct(extract_facts(summary.tokens, summary.game))
        assert facts
        assert confirmed(facts, summary.game) == facts
        assert summary.check.errors == ()
        assert len(summary.refusals.to_frame()) == len(summary.refusals)


def test_the_flag_switches_the_guard_on(t2t, games_file, monkeypatch):
    monkeypatch.setattr("t2tlib.generation.loading.load_model", lambda *_: model_of("full"))
    monkeypatch.setattr(CheckingJudge, "__call__", lambda _, *sentence: against(str.isdecimal)(*sentence))
    texts = [t2t("generate", games_file, "--limit", 3, "--tokens", *flag)[1] for flag in ([], ["--guard"])]
    assert [any(map(str.isdecimal, text.split())) for text in texts] == [True, False]


def test_refusals_show_in_the_summary_and_its_tree(monkeypatch):
    free = model_of("full").describe(GAME, GAMES)
    wrong = next(token for token in free.tokens[5:] if token != ".")
    monkeypatch.setattr(CheckingJudge, "__call__", lambda _, *sentence: against(wrong.__eq__)(*sentence))
    guarded = free.what_if(guard=True)
    assert {refusal.refused for refusal in guarded.refusals} == {wrong}
    assert all(0 <= refusal.position < len(guarded.tokens) for refusal in guarded.refusals)
    assert wrong in {node.word for node in guarded.beam.nodes if node.fate == "refused"}
