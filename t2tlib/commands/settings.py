"""`t2t settings`, whose output is the body of docs/settings.md."""

import argparse

from t2tlib.config import make_config
from t2tlib.config.presets import PRESETS
from t2tlib.config.registry import definition, names
from t2tlib.config.scopes import FEATURES
from t2tlib.config.settings import declarations
from t2tlib.io.markdown import table

_STAGES = {"training": "What is learnt", "running": "How training runs", "decoding": "How a text is written"}


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> None:
    declared, presets = declarations(), [make_config(preset) for preset in PRESETS]
    for stage, title in _STAGES.items():
        rows = (
            [f"`{name}`", own.meaning, _shown(own.default), own.values, own.scope.wording]
            for name, own in declared.items()
            if own.stage == stage
        )
        print(f"## {title}\n\n{table(['setting', 'meaning', 'default', 'values', 'affects'], rows)}\n")
    systems = (
        [
            f"`{name}`",
            ", ".join(f"`{key}={_shown(value)}`" for key, value in own.settings.items()),
            ", ".join(feature for feature in FEATURES if own.features is None or feature in own.features),
        ]
        for name in names("system")
        for own in [definition(name)]
    )
    print(f"## Systems\n\n{table(['system', 'its own settings', 'features'], systems)}\n")
    varied = (
        [f"`{name}`", *("" if value == own.default else _shown(value) for value in values)]
        for name, own in declared.items()
        for values in [[getattr(preset, name) for preset in presets]]
        if set(values) != {own.default}
    )
    print("## Presets\n\nAn empty cell stands for the default.\n")
    print(table(["setting", *(f"`{preset}`" for preset in PRESETS)], varied))


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
