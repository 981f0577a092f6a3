"""Holds sentences about a dated table against a DataFrame. It shares no code with the product.

Every word of a text must be accounted for by one of the patterns, so a new wording fails until it is added.
"""

import re

import pandas as pd

NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
DATE = r"(?:\d\d? )?(?:[A-Z][a-z]+ )?\d{4}"
THEN = rf"(?: a (?P<unit>day|month|year) earlier| (?:in|on) (?P<then>{DATE}))?"
MOVED = "(?P<way>rose|climbed|increased|fell|dropped|declined)"
OLD, NEW, AMOUNT = f"(?P<old>{NUMBER}){THEN}", f"(?P<new>{NUMBER})", f"(?P<amount>{NUMBER})(?P<percent>%?)"
TAIL = (
    r"(?:, (?:its (?P<run>\w+) (?P<runs>rise|fall) in a row)?(?: and )?"
    rf"(?:its (?P<record>highest|lowest) (?:so far|yet|since (?P<least>at least )?(?P<since>{DATE})))?)?"
)
SENTENCES = (
    f"(?:<E>'s?|Its) <C> {MOVED} from {OLD} to {NEW}{TAIL}",
    f"(?:<E>'s?|Its) <C> {MOVED} by {AMOUNT} to {NEW}{TAIL}",
    f"For <E>, <C> {MOVED} to {NEW} from {OLD}{TAIL}",
    f"(?:<E>'s?|Its) <C> stood at {NEW}(?:, (?P<way>up|down) {AMOUNT} from {OLD}{TAIL})?",
    f"<E> had the (?P<most>largest (?:percentage )?)(?P<way>rise|fall) in <C>, from {OLD} to {NEW}{TAIL}",
    f"Its <C>, by contrast, {MOVED} from {OLD} to {NEW}",
    f"<E> had the (?P<top>highest) <C>, at {NEW}, ahead of <O> at (?P<theirs>{NUMBER})",
    f"[Tt]he (?P<top>highest) <C> belonged to <E>, at {NEW}(?:, against (?P<theirs>{NUMBER}) for <O>)?",
    f"[Tt]he figures for <C> (?P<top>ranged) from (?P<theirs>{NUMBER}) for <O> to {NEW} for <E>",
    f"<E> (?P<top>overtook) <O> and had the highest <C>, at {NEW}",
    "(?P<came>(?:<A>(?:, | and )?)+)(?:others)? appeared for the first time",
    "[Tt]his time there were no figures for (?P<went>(?:<A>(?:, | and )?)+)(?:others)?",
    "(?P<nothing>there) were no figures",
    f"In <C>, <E> {MOVED} from {OLD} to {NEW}",
)
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
UP = ("rose", "climbed", "increased", "up", "rise")


def agrees(written, true):
    decimals = len(written.partition(".")[2])
    return abs(float(written.replace(",", "")) - true) <= 0.5001 * 10**-decimals + 1e-12 * abs(true)


class Truth:
    """`frame` has the columns entity and date, the latter as timestamps, and columns of numbers."""

    def __init__(self, frame):
        self.frame = frame.sort_values("date")
        self.names = "|".join(map(re.escape, sorted(set(frame.entity), key=len, reverse=True)))
        columns = "|".join(re.escape(c.replace("_", " ")) for c in frame if c not in ("entity", "date"))
        slots = {"E": f"(?P<entity>{self.names})", "O": f"(?P<other>{self.names})", "A": f"(?:{self.names})"}
        slots["C"] = f"(?P<column>{columns})"
        self.patterns = [
            re.compile(re.sub(r"(?<!P)<(\w)>", lambda m: slots[m[1]], one) + r"(?:(?<=\.)|(?<!\.)\.)(?: |$)")
            for one in SENTENCES
        ]

    def claims(self, text, date):
        """The kind of each claim, and whether it is true."""
        if opening := re.match(f"(?:In|On) ({DATE}), ", text):
            yield "date", pd.Timestamp(opening[1]) == date
            text = text[opening.end() :]
        entity = None
        while text:
            found = next(filter(None, (pattern.match(text) for pattern in self.patterns)), None)
            assert found, f"an unknown wording: {text}"
            said, text = {k: v for k, v in found.groupdict().items() if v}, text[found.end() :]
            entity = said.setdefault("entity", entity)
            yield from self._of_cell(said, entity, date) if "column" in said else self._of_rows(said, date)

    def _of_rows(self, said, date):
        earlier, today = self.frame[self.frame.date < date], self.frame[self.frame.date == date]
        for name in re.findall(self.names, said.get("came", "")):
            yield "came", name in set(today.entity) - set(earlier.entity)
        for name in re.findall(self.names, said.get("went", "")):
            yield "went", name in set(earlier[earlier.date == earlier.date.max()].entity) - set(today.entity)
        if "nothing" in said:
            yield "nothing", today.drop(columns=["entity", "date"]).isna().all(axis=None)

    def _of_cell(self, said, entity, date):
        known = self.frame[self.frame.date <= date].rename(columns=lambda name: name.replace("_", " "))
        wide = known.pivot(index="date", columns="entity", values=said["column"])
        own, today = known[known.entity == entity].set_index("date")[said["column"]], wide.loc[date]
        yield "value", agrees(said["new"], today[entity])
        if "top" in said:
            yield "rank", today[entity] == today.max()
        if "theirs" in said:
            end = today.min() if said["top"] == "ranged" else today.drop(entity).max()
            yield "other", agrees(said["theirs"], today[said["other"]]) and today[said["other"]] == end
        if said.get("top") == "overtook":
            before = wide.iloc[-2]
            yield "overtook", before[entity] < before[said["other"]] and today[entity] > today[said["other"]]
        if "way" in said:
            yield from self._of_move(said, own, wide)

    def _of_move(self, said, own, wide):
        (then, date), (old, new), sign = own.index[-2:], own.iloc[-2:], 1 if said["way"] in UP else -1
        yield "direction", sign * (new - old) > 0
        if "old" in said:
            yield "earlier", agrees(said["old"], old)
        if "then" in said:
            yield "then", pd.Timestamp(said["then"]) == then
        elif "unit" in said:
            yield "then", date - pd.DateOffset(**{said["unit"] + "s": 1}) == then
        else:
            yield "then", wide.index[-2] == then
        if "amount" in said:
            yield "change", agrees(said["amount"], abs(new - old) * (100 / old if "percent" in said else 1))
        if "most" in said:
            moves = sign * wide.diff().iloc[-1] / (wide.iloc[-2] if "percentage" in said["most"] else 1)
            yield "most", moves.idxmax() == said["entity"]
        if "run" in said:
            length = ORDINALS.index(said["run"]) + 1 if said["run"].isalpha() else int(said["run"][:-2])
            steps = list((1 if said["runs"] == "rise" else -1) * wide[said["entity"]].diff() > 0)
            yield "run", all(steps[-length:]) and not steps[-length - 1]
        if "record" in said:
            signed = own * (1 if said["record"] == "highest" else -1)
            since = pd.Timestamp(said["since"]) if "since" in said else own.index[0]
            is_rival = "since" in said and "least" not in said
            beaten = (signed[since:].iloc[int(is_rival) : -1] < signed[date]).all()
            yield "record", beaten and (not is_rival or signed[since] >= signed[date])
