"""A summary, its beam and its attributions as the plain data that the inspector's script draws."""

import base64
import uuid
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Table
from t2tlib.data.text import detokenise, printed, spaces_before
from t2tlib.generation.editing import kept_rows
from t2tlib.generation.summary import Summary
from t2tlib.inspection.attribution import METHODS, Attribution, PastAttribution
from t2tlib.inspection.beam_tree import BeamTree
from t2tlib.inspection.cells import departures, shown_game, standing_out
from t2tlib.inspection.past import SHOWN, Past
from t2tlib.inspection.rules import grounds
from t2tlib.model.trace import Trace, Weights
from t2tlib.pretrained.trace import PromptTrace, attention_shares, dated_attention
from t2tlib.widgets.labels import date_label, heading, past_label

_GATE_BINS = 10
_NAMED_HEADS = 8


def system_name(summary: Summary) -> str:
    system = summary.model.name if summary.model else "text"
    if summary.forced:
        return f"read by {system}"
    return f"{system}, guarded" if summary.settings.get("guard") else system


def reading(summary: Summary) -> dict[str, Any]:
    """One text with all that is known of it. `key` lets the script unpack it only once."""
    game, check, config = shown_game(summary), summary.check, summary.model and summary.model.config
    trace, has_phrasebook = summary.trace, bool(config and config.affected_by("phrasebook"))

    def claims(verdict: str) -> list[dict[str, Any]]:
        findings = (found for found in (check.findings if check else ()) if found.verdict == verdict)
        return [_fields(found, "start end about expected cells") for found in findings]

    return {
        "key": uuid.uuid4().hex,
        "system": system_name(summary),
        "forced": summary.forced,
        "phrasebook": bool(config and has_phrasebook and config.phrasebook),
        "tokens": summary.tokens,
        "printed": printed(summary.tokens),
        "spaces": list(map(int, spaces_before(summary.tokens))),
        "tables": list(map(_table, game.tables, summary.original.tables)),
        "origins": kept_rows(summary.original, summary.intervention),
        "supported": check.count("supported") if check else 0,
        "guardable": domain_of(game).is_guardable,
        "errors": claims("contradicted"),
        "grounds": [] if trace else claims("supported"),  # shown in place of the attention
        "refusals": [_fields(no, "position refused sentence about expected") for no in summary.refusals],
        "past": _past(Past(summary), has_phrasebook),
        "given": len(summary.intervention.prefix),
        "rules": [rule._asdict() | {"cells": grounds(summary, rule)} for rule in trace.rules]
        if trace
        else [],
        "beam": None,
        "attributions": {},
        "pastAttributions": {},
    } | (_inner_workings(trace.reasons()) if trace else {})


def _fields(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


def _past(past: Past, has_phrasebook: bool) -> dict[str, Any]:
    """A phrasebook draws on all earlier games, so a what-if offers more of them than the network reads."""
    tokens = past.summary.tokens
    rows = [
        {
            "games": [
                {"date": date_label(game.date, game), "title": game.title, "values": own}
                for game, own in line
            ],
            "columns": past.columns[row],
            "first": past.first_column(row),
            "editable": min(len(line), SHOWN) if has_phrasebook else past.windows[row],
        }
        for row, line in enumerate(past.timelines)
    ]
    claims = [
        _fields(claim, "start end about verdict expected")
        | {"text": detokenise(tokens[claim.start : claim.end]), "cells": cells}
        | {"games": list(map(past_label, claim.past))}
        for claim, cells in past.claims.items()
    ]
    about = [claim and list(past.claims).index(claim) for claim in map(past.claim_at, range(len(tokens)))]
    cells = list(map(past.cell_of, range(len(tokens))))
    return {"rows": rows, "claims": claims, "about": about, "cells": cells}


def _table(table: Table, given: Table) -> dict[str, Any]:
    naming = [
        column + 1
        for row in table.rows
        for column, value in enumerate(row.values[:2])
        if value and not value[0].isdecimal() and len(value) > 1 and value in row.entity
    ]
    return _fields(table, "name columns") | {
        "headings": list(map(heading, table.columns)),
        "names": max(naming, default=0),  # how many leading columns say whose row it is
        "given": len(given.columns),  # the rest are derived
        "rows": [_fields(row, "entity values") for row in table.rows],
    }


def _inner_workings(trace: Trace) -> dict[str, Any]:
    weights = {name: part.values for name, part in vars(trace).items() if isinstance(part, Weights)}
    weights.pop("delta", None)  # it is large, so each word keeps only that of the cell that it copied
    if trace.delta:
        copied = enumerate(trace.sources)
        weights["dates"] = np.array([trace.delta[word, *(cell or (0, 0))] for word, cell in copied])
    weights["rows"] = weights.get("beta", weights["alpha"].sum(2))
    weights["shares"] = attention_shares(trace).to_numpy()
    if isinstance(trace, PromptTrace):
        dated = dated_attention(trace)
        weights["dated"] = dated.reshape(*dated.shape[:2], dated.shape[2] * dated.shape[3])
        weights["shown"] = np.zeros(dated.shape[1:], np.float32)
        weights["shown"][*trace.prompt.places] = 1
    if trace.fusion:
        weights["gains"] = departures(trace).clip(0)
    gates = [
        {"mean": round(float(gate.mean()) * 100), "units": np.histogram(gate, _GATE_BINS, (0, 1))[0].tolist()}
        for gate in weights.pop("row_gate", ())
    ]
    return {
        "weights": {name: _packed(values) for name, values in weights.items()},
        "dimensions": trace.dimensions,
        "earlier": [
            [{"date": date_label(day, trace.game), "values": row.values} for day, row in past]
            for past in trace.earlier
        ],
        "alternatives": [[[word, round(p * 100)] for word, p in step] for step in trace.alternatives],
        "sources": [source and list(map(int, source)) for source in trace.sources],
        "choices": trace.choices,
        "overruled": [other and [other.word, round(other.chance * 100)] for other in trace.overruled],
        "gamesAgo": trace.games_ago,
        "gates": gates or None,
        "prompt": _prompt(trace) if isinstance(trace, PromptTrace) else None,
        "standingOut": standing_out(trace) if trace.fusion else [],
    }


def _prompt(trace: PromptTrace) -> dict[str, Any]:
    heads = [f"{layer}.{head}" for layer, head in np.argwhere(trace.heads)]
    return {
        "leftOut": trace.prompt.left_out,
        "dates": dated_attention(trace).shape[-1],
        "heads": trace.choice,
        "shape": trace.heads.shape,
        "chosen": ", ".join(heads) if len(heads) <= _NAMED_HEADS else f"The mean of {len(heads)} heads",
    }


def _packed(weights: NDArray[np.float32]) -> dict[str, Any]:
    """Whole percentages, which is all that the view shows, so a full game stays small."""
    percentages = np.rint(np.nan_to_num(weights).astype(float) * 100).astype(np.uint8).tobytes()
    return {"shape": weights.shape, "deflated": base64.b64encode(zlib.compress(percentages)).decode()}


def beam_nodes(tree: BeamTree) -> dict[str, list[Any]]:
    """A list per field, which is smaller than an object per node."""
    nodes = tree.to_frame().drop(columns="id")
    chances = [round(chance * 100) for chance in nodes["chance"]]
    fields = {str(name): values for name, values in nodes.to_dict("list").items()}
    return fields | {"lane": tree.lanes(), "chance": chances, "score": _rounded(nodes["score"], 2)}


def attributed(found: Attribution | PastAttribution) -> dict[str, Any]:
    methods, total = {name: _rounded(getattr(found, name)) for name in METHODS}, _rounded(found.total)
    if isinstance(found, PastAttribution):
        del methods["attention"]  # the script has its factors
        return {"methods": methods, "total": total, "games": _rounded(found.game_occlusion)}
    agreement = [[pair[:2], *_rounded([pair.spearman, pair.shared])] for pair in found.agreement]
    return {"methods": methods, "total": total, "gap": _rounded(found.gap), "agreement": agreement}


def _rounded(numbers: ArrayLike, decimals: int = 5) -> Any:
    """JSON has no NaN or infinity."""
    exact = np.asarray(numbers, float)
    return np.where(np.isfinite(exact), exact.round(decimals), np.array(None)).tolist()
