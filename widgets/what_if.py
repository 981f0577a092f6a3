"""The inspector's what-if controls, as changes to an `Intervention`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

from t2tlib.data.game import Game
from t2tlib.data.names import entity_key
from t2tlib.generation.editing import find_row
from t2tlib.generation.intervention import Intervention, RowName
from t2tlib.generation.summary import Change, Summary
from t2tlib.widgets.readings import origins, shown_game

_SHARED_BY_CHANCE = 4  # tokens


def single_changes(whole: Intervention) -> list[Intervention]:
    """`whole` in parts that can be undone one by one."""
    parts = [
        *(Intervention(cells={place: value}) for place, value in whole.cells.items()),
        *(Intervention(earlier={place: value}) for place, value in whole.earlier.items()),
        *(Intervention(drop=[row]) for row in whole.drop),
        *(Intervention(silence=[dimension]) for dimension in whole.silence),
        *(Intervention(force=whole.force), Intervention(pin=whole.pin), Intervention(prefix=whole.prefix)),
    ]
    return [part for part in parts if part]


def _row_name(game: Game, place: int) -> RowName:
    """The entity, which reads better in a list of changes, unless two rows share it."""
    keys = [entity_key(row.entity) for row in game.rows]
    return game.rows[place].entity if keys.count(keys[place]) == 1 else place


def rewritten(summary: Summary, change: Mapping[str, Any]) -> Summary:
    """The summary written again with one more change from the controls, or one fewer."""
    current, settings = summary.intervention, {}
    row = _row_name(summary.original, change.get("row", 0))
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
            settings["guard"] = guard
        case {"undo": str(phrase)}:  # by name, so that asking twice undoes no other
            kept = (part for part in single_changes(current) if part.describe() != [phrase])
            current = reduce(or_, kept, Intervention())
        case _:
            raise ValueError(f"the inspector sent an unknown change: {change}")
    return summary.what_if(current, **settings)


def readable_changes(before: Summary, after: Summary) -> list[Change]:
    """`before.difference(after)`, without the few words that two rewritten stretches share by chance."""
    changes: list[Change] = []
    for change in before.difference(after):
        changes.append(change)
        while len(changes) > 2 and changes[-1].kind != "same":
            first, shared, last = changes[-3:]
            if len(shared.old) > min(
                _SHARED_BY_CHANCE, *(max(len(c.old), len(c.new)) for c in (first, last))
            ):
                break
            changes[-3:] = [
                Change(
                    "changed", range(first.old.start, last.old.stop), range(first.new.start, last.new.stop)
                )
            ]
    return changes


def _edited_earlier(summary: Summary) -> list[list[int]]:
    """As row, column and games ago from 0."""
    rows, places = shown_game(summary).rows, {origin: i for i, origin in enumerate(origins(summary))}
    return [
        [i, rows[i].columns.index(column), ago - 1]
        for name, ago, column in summary.intervention.earlier
        if (i := places.get(find_row(summary.original, name, "earlier", name))) is not None
    ]


def differences(before: Summary, after: Summary) -> dict[str, Any]:
    """What was changed, and what that did to the text."""
    intervention = after.intervention
    old = dict(zip(origins(before), shown_game(before).rows, strict=True))
    return {
        "changes": intervention.describe(),
        "silence": list(intervention.silence),
        "force": intervention.force,
        "prefix": list(intervention.prefix),
        "steered": bool(intervention.prefix or intervention.pin),
        "guard": bool(after.settings.get("guard", after.model and after.model.config.guard)),
        "edited": [
            [i, j, was]
            for i, (origin, row) in enumerate(zip(origins(after), shown_game(after).rows, strict=True))
            if origin in old
            for j, (was, value) in enumerate(zip(old[origin].values, row.values, strict=True))
            if was != value
        ],
        "editedEarlier": _edited_earlier(after),
        "runs": [
            {
                "lost": before.tokens[run.old.start : run.old.stop],
                "start": run.new.start,
                "stop": run.new.stop,
            }
            for run in readable_changes(before, after)
            if run.kind != "same"
        ],
    }
