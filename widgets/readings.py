"""A summary, its beam and its attributions as the plain data that the inspector's script draws."""

from __future__ import annotations

import base64
import math
import uuid
import zlib
from collections import defaultdict
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Table
from t2tlib.data.text import detokenise, printed, spaces_before
from t2tlib.generation.editing import dropped_rows
from t2tlib.generation.summary import Summary
from t2tlib.inspection.past import Past
from t2tlib.model.trace import Trace
from t2tlib.widgets.labels import heading, past_label

if TYPE_CHECKING:
    from t2tlib.inspection.attribution import Attribution, PastAttribution
    from t2tlib.inspection.beam_tree import BeamTree

METHODS = {"attention": "Attention", "integrated_gradients": "Integrated gradients", "occlusion": "Occlusion"}
_SENT = (
    *("alpha", "beta", "gamma", "copy", "chance"),
    *("fusion", "row_attention", "column_attention", "time_attention"),
)
_GATE_BINS = 10


def shown_game(summary: Summary) -> Game:
    """The game as the model read it, so with any derived columns."""
    return summary.trace.game if summary.trace else summary.game


def origins(summary: Summary) -> list[int]:
    """Each row's place in the original game. An intervention may drop rows, or rename them."""
    dropped = dropped_rows(summary.original, summary.intervention)
    return [place for place in range(len(summary.original.rows)) if place not in dropped]


def system_name(summary: Summary) -> str:
    system = summary.model.name if summary.model else "text"
    if summary.forced:
        return f"read by {system}"
    return f"{system}, guarded" if summary.settings.get("guard") else system


def reading(summary: Summary) -> dict[str, Any]:
    """One text with all that is known of it. `key` lets the script unpack it only once."""
    game, check = shown_game(summary), summary.check
    rows, config = game.rows, summary.model and summary.model.config
    claims = {
        verdict: [
            {name: getattr(found, name) for name in ("start", "end", "about", "expected")}
            | {"cells": [[i, rows[i].columns.index(c)] for i, c in found.cells if c in rows[i].columns]}
            for found in (check.findings if check else ())
            if found.verdict == verdict
        ]
        for verdict in ("contradicted", "supported")
    }
    return {
        "key": uuid.uuid4().hex,
        "system": system_name(summary),
        "forced": summary.forced,
        "phrasebook": bool(config and config.affected_by("phrasebook") and config.phrasebook),
        "tokens": summary.tokens,
        "printed": {token: printed(token) for token in summary.tokens if printed(token) != token},
        "spaces": list(map(int, spaces_before(summary.tokens))),
        "tables": list(map(_table, game.tables, summary.original.tables)),
        "origins": origins(summary),
        "supported": check.count("supported") if check else 0,
        "guardable": domain_of(game).has_extractor,
        "errors": claims["contradicted"],
        "grounds": [] if summary.trace else claims["supported"],  # shown in place of the attention
        "past": _past(Past(summary)),
        "refusals": [
            {
                name: getattr(refusal, name)
                for name in ("position", "refused", "sentence", "about", "expected")
            }
            for refusal in summary.refusals
        ],
    } | _inner_workings(summary.trace)


def _past(past: Past) -> dict[str, Any]:
    tokens = past.summary.tokens
    rows = [
        {
            "games": [
                {"date": str(game.date), "title": game.title, "values": values} for game, values in line
            ],
            "columns": past.columns(row),
            "first": past.first_column(row),
            "editable": past.editable(row),
        }
        for row, line in enumerate(past.timelines)
    ]
    claims = [
        {name: getattr(claim, name) for name in ("start", "end", "about", "verdict", "expected")}
        | {
            "text": detokenise(tokens[claim.start : claim.end]),
            "cells": past.deciding(claim),
            "games": list(map(past_label, claim.past)),
        }
        for claim in past.claims
    ]
    return {"rows": rows, "claims": claims, "cells": list(map(past.cell_of, range(len(tokens))))}


def _table(table: Table, given: Table) -> dict[str, Any]:
    def is_name(column: int) -> bool:
        values = [(row.values[column], row.entity) for row in table.rows]
        return any(
            value and not value[0].isdecimal() and len(value) > 1 and value in entity
            for value, entity in values
        )

    named = [column for column in range(min(len(table.columns), 2)) if is_name(column)]
    return {
        "name": table.name,
        "columns": list(table.columns),
        "headings": list(map(heading, table.columns)),
        "names": max(named, default=-1) + 1,  # how many leading columns say whose row it is
        "given": len(given.columns),  # the rest are derived
        "rows": [{"entity": row.entity, "values": list(row.values)} for row in table.rows],
    }


def _inner_workings(trace: Trace | None) -> dict[str, Any]:
    if trace is None:
        return {
            "weights": {},
            "dimensions": [],
            "earlier": [],
            "alternatives": [],
            "sources": [],
            "gates": None,
        }
    weights = {name: part.values for name in _SENT if (part := getattr(trace, name)) is not None}
    weights["rows"] = weights.get("beta", weights["alpha"].sum(2))
    gates = None
    if trace.row_gate is not None:
        gates = [
            {
                "mean": round(float(gate.mean()) * 100),
                "units": np.histogram(gate, _GATE_BINS, (0, 1))[0].tolist(),
            }
            for gate in trace.row_gate.values
        ]
    return {
        "weights": {name: _packed(values) for name, values in weights.items()},
        "dimensions": list(trace.dimensions),
        "earlier": [
            [{"date": str(date), "values": row.values} for date, row in past] for past in trace.earlier
        ],
        "alternatives": [
            [[word, round(chance * 100)] for word, chance in step] for step in trace.alternatives
        ],
        "sources": [source and list(map(int, source)) for source in trace.sources],
        "gates": gates,
    }


def _packed(weights: NDArray[np.float32]) -> dict[str, Any]:
    """Whole percentages, which is all that the view shows, so a full game stays small."""
    percentages = np.rint(weights.astype(float) * 100).astype(np.uint8)
    return {
        "shape": list(weights.shape),
        "deflated": base64.b64encode(zlib.compress(percentages.tobytes())).decode(),
    }


def beam_lanes(tree: BeamTree) -> list[int]:
    """A lane for each node. The chosen text runs down lane 0, and a branch keeps its lane while it lives."""
    reach = [node.step for node in tree.nodes]
    for node in reversed(tree.nodes):
        if node.parent is not None:
            reach[node.parent] = max(reach[node.parent], reach[node.id])
    steps = defaultdict(list)
    for node in sorted(tree.nodes, key=lambda node: (-reach[node.id], -node.score)):
        steps[node.step].append(node)
    lanes = [0] * len(tree.nodes)
    for step in sorted(steps):
        taken, homeless = {0}, []
        for node in (node for node in steps[step] if node.fate != "chosen"):
            lanes[node.id] = 0 if node.parent is None else lanes[node.parent]
            if lanes[node.id] in taken:
                homeless.append(node)
            taken.add(lanes[node.id])
        free = (lane for lane in count(1) if lane not in taken)
        for node, lane in zip(sorted(homeless, key=lambda node: lanes[node.id]), free, strict=False):
            lanes[node.id] = lane
    return lanes


def beam_nodes(tree: BeamTree) -> dict[str, list[Any]]:
    """A list per field, which is smaller than an object per node."""
    fields = {
        name: [getattr(n, name) for n in tree.nodes]
        for name in ("parent", "step", "position", "word", "fate")
    }
    return fields | {
        "lane": beam_lanes(tree),
        "chance": [round(node.chance * 100) for node in tree.nodes],
        "score": [_number(node.score, 2) for node in tree.nodes],
    }


def attributed(attribution: Attribution) -> dict[str, Any]:
    return {
        "methods": {name: _numbers(getattr(attribution, name).values.tolist()) for name in METHODS},
        "total": _number(attribution.total, 2),
        "gap": _number(attribution.gap, 2),
        "agreement": [
            {
                "pair": [a.first, a.second],
                "spearman": _number(a.spearman, 2),
                "overlap": _number(a.overlap, 2),
            }
            for a in attribution.agreement
        ],
    }


def attributed_past(past: PastAttribution) -> dict[str, Any]:
    measured = [name for name in METHODS if name != "attention"]
    return {
        "methods": {name: _numbers(getattr(past, name).values.tolist()) for name in measured},
        "games": _numbers(past.game_occlusion.values.tolist()),
        "total": _number(past.total, 3),
    }


def _numbers(nested: list[Any]) -> list[Any]:
    return [_numbers(part) if isinstance(part, list) else _number(part, 5) for part in nested]


def _number(value: float, decimals: int) -> float | None:
    """JSON has no NaN or infinity."""
    return round(float(value), decimals) if math.isfinite(value) else None
