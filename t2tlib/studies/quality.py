"""What is wrong with a set of answers, and with whom. Nothing here removes anything."""

import pandas as pd

ONE_VALUE_FROM = {"ratings": 5, "preferences": 8, "spans": 5}
"""From this many answers on, one value throughout is suspect: eight tosses agree once in 128."""

_QUESTION = ["rater", "item", "part", "criterion", "question", "system", "versus"]


def problems(frame: pd.DataFrame) -> pd.DataFrame:
    """A row for each faulty answer. Missing, double and invalid ones cannot count; repeated ones do."""
    found = frame.copy()
    valid = (frame["status"] == "ok") & (frame["kind"] != "comment")
    repeated = (
        valid
        & (frame["rater"] != "")
        & frame[valid].duplicated(_QUESTION).reindex(frame.index, fill_value=False)
    )
    found.loc[repeated, ["status", "cause"]] = ["repeated", "the rater has answered this before; both count"]
    found = found[found["status"] != "ok"].rename(columns={"status": "problem"})
    return found[["rater", "place", "criterion", "problem", "answer", "cause"]].reset_index(drop=True)


def flag_raters(frame: pd.DataFrame) -> dict[str, str]:
    """The raters who gave one value throughout, each with the reason."""
    valid = frame[(frame["status"] == "ok") & (frame["rater"] != "")]
    flagged = {}
    for what, kinds in (("ratings", ("scale", "count")), ("preferences", ("preference",))):
        given = valid[valid["kind"].isin(kinds)].groupby("rater")["value"].agg(["size", "min", "max"])
        given = given[(given["size"] >= ONE_VALUE_FROM[what]) & (given["min"] == given["max"])]
        for rater, size, value in zip(given.index, given["size"], given["min"], strict=True):
            shown = f"{value:g}" if what == "ratings" else {1: "A", -1: "B", 0: "a tie"}[int(value)]
            flagged[str(rater)] = f"answered {shown} all {size} times"
    spans = valid[valid["kind"] == "spans"]
    faulty = spans.groupby(["item", "part", "system"])["value"].transform("median") > 0
    for rater, rows in spans.groupby("rater"):
        if not rows["value"].any() and faulty[rows.index].sum() >= ONE_VALUE_FROM["spans"]:
            flagged[str(rater)] = f"marked nothing in all {len(rows)} texts, unlike the others"
    return flagged
