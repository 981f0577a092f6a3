"""The inspector's what-if controls, as changes to an `Intervention`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

from t2tlib.data.names import entity_key
from t2tlib.generation.editing import find_row, kept_rows
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.summary import Change, Summary
from t2tlib.inspection.cells import shown_game

_SHARED_BY_CHANCE = 4  # tokens


def _parts(whole: Intervention) -> list[Intervention]:
    """Those that can be undone one by one."""
    return [
        *(Intervention(cells={place: value}) for place, value in whole.cells.items()),
        *(Intervention(earlier={place: value}) for place, value in whole.earlier.items()),
        *(Intervention(drop=[row]) for row in whole.drop),
        *(Intervention(silence=[dimension]) for dimension in whole.silence),
        *(Intervention(force=whole.force), Intervention(pin=whole.pin), Intervention(prefix=whole.prefix)),
    ]


def rewritten(summary: Summary, change: Mapping[str, Any]) -> Summary:
    """The summary written again with one more change from the controls, or one fewer."""
    current, rows, place = summary.intervention, summary.original.rows, change.get("row", 0)
    keys = [entity_key(row.entity) for row in rows]
    row = rows[place].entity if keys.count(keys[place]) == 1 else place  # a name reads better than a number
    match change:
        case {"edit": str(column), "values": dict(values)}:  # by games ago; 0 is this game
            past = {(row, int(ago), column): value for ago, value in values.items() if ago != "0"}
            current |= Intervention(cells={(row, column): values["0"]} if "0" in values else {}, earlier=past)
        case {"drop": True}:
            current |= Intervention(drop=[row])
        case {"pin": int(position)}:
            current = replace(current, pin=(row, position))
        case {"prefix": prefix}:
            current = replace(current, prefix=prefix)
        case {"silence": list(silence), "force": force}:
            current = replace(current, silence=silence, force=force)
        case {"guard": bool(guard)}:
            return summary.what_if(current, guard=guard)
        case {"undo": str(phrase)}:  # by name, so that asking twice undoes no other
            kept = (part for part in _parts(current) if part.describe() != [phrase])
            current = reduce(or_, kept, Intervention())
        case _:
            raise ValueError(f"the inspector sent an unknown change: {change}")
    return summary.what_if(current)


def readable_changes(before: Summary, after: Summary) -> list[Change]:
    """`before.difference(after)`, without the few words that two rewritten stretches share by chance."""
    changes: list[Change] = []
    for change in before.difference(after):
        changes.append(change)
        while len(changes) > 2 and changes[-1].kind != "same":
            first, shared, last = changes[-3:]
            sizes = (max(len(run.old), len(run.new)) for run in (first, last))
            if len(shared.old) > min(_SHARED_BY_CHANCE, *sizes):
                break
            old, new = range(first.old.start, last.old.stop), range(first.new.start, last.new.stop)
            changes[-3:] = [Change("changed", old, new)]
    return changes


def differences(before: Summary, after: Summary) -> dict[str, Any]:
    """What was changed, and what that did to the text. An edit is a row, a column, and what it was tonight or
    how many games ago it lies."""
    intervention, pin, rows = after.intervention, after.intervention.pin, shown_game(after).rows
    kept = kept_rows(after.original, intervention)
    old = dict(zip(kept_rows(before.original, before.intervention), shown_game(before).rows, strict=True))
    return {
        "changes": intervention.describe(),
        **{name: getattr(intervention, name) for name in ("silence", "force", "prefix")},
        "pinned": pin and [kept.index(find_row(after.original, pin[0])), pin[1]],
        "guard": bool(after.settings.get("guard", after.model and after.model.config.guard)),
        "edited": [
            [i, j, was]
            for i, origin in enumerate(kept)
            if origin in old
            for j, (was, value) in enumerate(zip(old[origin].values, rows[i].values, strict=False))
            if was != value
        ],
        "editedEarlier": [
            [kept.index(origin), rows[kept.index(origin)].columns.index(column), ago - 1]
            for name, ago, column in intervention.earlier
            if (origin := find_row(after.original, name)) in kept
        ],
        "runs": [
            {"lost": before.tokens[lost.start : lost.stop], "start": new.start, "stop": new.stop}
            for kind, lost, new in readable_changes(before, after)
            if kind != "same"
        ],
    }
