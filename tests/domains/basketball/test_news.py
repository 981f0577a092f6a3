"""The checker, which shares no code with the news, judges every wording."""

from collections import defaultdict

from samples import small_config

from t2tlib.data.examples import make_timelines, prepare
from t2tlib.data.news import Newsroom
from t2tlib.domains.basketball.news import news
from t2tlib.domains.basketball.schema import BASKETBALL, standings
from t2tlib.metrics.checks import check_all


def test_every_wording_is_a_true_claim_about_the_past(league):
    config = small_config("plus")
    timelines, told = make_timelines(league.games, BASKETBALL, config), defaultdict(list)
    for game in league.train:
        prepared, (winner, loser) = prepare(game, BASKETBALL, config), standings(game)
        for row, wordings in news(prepared, timelines, 3).items():
            for wording in wordings:
                words = Newsroom(prepared, {row: [wording]}, timelines, BASKETBALL, 4).alone()
                text = " ".join(word.text for word in words).replace("<unk>", "played")
                told[wording].append((f"The {winner.entity} beat the {loser.entity} . {text}", game))
    assert len(told) > 20
    cases = [case for cases in told.values() for case in cases[:3]]
    checks = check_all(*zip(*cases, strict=True), league.games)
    verdicts = ({found.verdict for found in check.findings if found.earlier} for check in checks)
    wrong = [text for (text, _), own in zip(cases, verdicts, strict=True) if own != {"supported"}]
    assert not wrong, "\n".join(wrong)


def test_there_is_no_news_without_a_history(league):
    config = small_config("plus")
    game = prepare(league.test[0], BASKETBALL, config)
    assert not any(news(game, make_timelines([], BASKETBALL, config), 3).values())
