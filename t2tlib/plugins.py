"""What a plug-in can add, and how one is loaded. docs/extending.md has an example of each.

A plug-in is a Python file or module that calls these functions. Registering a name again replaces it.
"""

import importlib
import importlib.util
import os
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from t2tlib import _scopes
from t2tlib._registry import PARTS, Builders, Part
from t2tlib._settings import COUNT, FINITE, Range, Setting
from t2tlib.config import ENCODER_NAMES, SYSTEMS, Config, declarations
from t2tlib.data.domain import Domain, or_default
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, read_bytes

_loading = ContextVar("loading", default="")
_loaded: dict[str, Path] = {}  # by what another process would be given: its file, or its package's folder


def register_encoder(name: str, make: Callable[..., Any]) -> None:
    """Makes `name` a value of the setting `encoder`. `make(config, vocabulary)` gives an `Encoder`."""
    _register("encoder", name, make, ENCODER_NAMES)
    if name not in ENCODER_NAMES:
        ENCODER_NAMES.append(name)


def register_gate(name: str, make: Callable[..., Any]) -> None:
    """Makes `name` a value of the setting `gate`. `make(config, views)` gives a module like `FusionGate`."""
    _register("gate", name, make, ["paper"])


def register_dimension(name: str, make: Callable[..., Any]) -> None:
    """Adds a switch `name`, off by default, that fuses one more view of each record. `make(config)` gives a
    module like `RowDimension`, whose weights may be None."""
    _require_name("dimension", name, [*dir(Config), *declarations()])
    meaning = f"Encodes each record along the dimension {name}"
    PARTS["setting"][name] = Part(Setting(False, meaning, None, _scopes.DIMENSIONS), _loading.get())
    PARTS["dimension"][name] = Part(make, _loading.get())


def register_setting(
    name: str,
    default: bool | int | float | str,
    meaning: str,
    *,
    between: tuple[float, float] | None = None,
    choices: Iterable[str] = (),
    decoding: bool = False,
) -> None:
    """Adds a setting of the type of `default`, which parts read as `config.NAME`. A number may be held
    `between` two bounds, and a text to `choices`. A `decoding` setting may change at each writing."""
    if type(default) not in (bool, int, float, str):
        raise InputError(f"setting {name}: expected a flag, a number or a text as default, found {default!r}")
    allowed: Any = {int: COUNT, float: FINITE}.get(type(default))
    if allowed and between:
        (low, high), kind = between, "a whole number" if type(default) is int else "a number"
        allowed = Range(f"{kind} from {low} to {high}", lambda number: low <= number <= high)
    elif words := tuple(choice.lower() for choice in choices):
        allowed = words.__iter__
    setting = Setting(default, meaning, allowed, _scopes.ALL, "decoding" if decoding else "training")
    setting.checked(name, default)
    _register("setting", name, setting, dir(Config))


def register_system(
    name: str,
    settings: Mapping[str, Any] | None = None,
    *,
    network: Callable[..., Any] | None = None,
    model: Callable[[], Any] | None = None,
) -> None:
    """Adds a system: `settings` on top of any preset. It trains the paper's network, or the `System` that
    `network(config, vocabulary)` gives. With `model`, a subclass of `Model`, it needs no training."""
    checked = Config.from_dict(settings or {})
    _register("system", name, Builders(network, model), [*SYSTEMS, "gold"])
    SYSTEMS[name] = {key: getattr(checked, key) for key in settings or {}}


def register_domain(domain: Domain) -> None:
    """Adds a domain. A folder's files belong to it if their schema.toml says `domain = "NAME"`."""
    if not isinstance(domain, Domain):
        raise InputError(f"expected an instance of t2tlib.Domain to register, found {domain!r}")
    _register("domain", domain.name, domain, [or_default(None).name])


def _register(kind: str, name: str, value: object, taken: Iterable[str]) -> None:
    _require_name(kind, name, taken)
    PARTS[kind][name] = Part(value, _loading.get())


def _require_name(kind: str, name: str, taken: Iterable[str]) -> None:
    if (name in taken and name not in PARTS[kind]) or not name.isidentifier() or name != name.lower():
        raise InputError(f"{kind} {name!r}: expected a new name of lower-case letters, digits and _")


def load_plugin(plugin: PathLike) -> None:
    """Runs a plug-in, once: a file that ends in .py, or the name of a module that can be imported."""
    if (place := locate(plugin)) in _loaded:
        return
    is_file = place.endswith(".py")
    token = _loading.set(Path(place).name)
    try:
        if is_file:
            _run_file(Path(place))
        else:
            _import(place)
    except Exception as error:
        blamed = blame(error)
        _loaded.pop(place, None)
        raise InputError(blamed or f"plug-in {plugin}: {str(error).removeprefix(f'{place}: ')}") from None
    finally:
        _loading.reset(token)


def locate(plugin: PathLike, folder: PathLike = ".") -> str:
    """A plug-in's name as it holds anywhere: a file's whole path, counted from `folder`, or a module."""
    text = os.fspath(plugin)
    return str((Path(folder) / text).resolve()) if text.endswith(".py") else text


def loaded_plugins() -> list[str]:
    """What another process must load to know the same parts."""
    return list(_loaded)


def _run_file(file: Path) -> None:
    read_bytes(file)  # refuses a missing file by its name
    spec = importlib.util.spec_from_file_location(f"t2t_plugin_{zlib.crc32(bytes(file)):08x}", file)
    assert spec is not None and spec.loader is not None
    _loaded[str(file)] = file
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def _import(name: str) -> None:
    spec = importlib.util.find_spec(name) if all(map(str.isidentifier, name.split("."))) else None
    if spec is None or spec.origin is None:
        raise InputError("no such module; a file's name must end in .py")
    _loaded[name] = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    importlib.import_module(name)


def blame(error: BaseException) -> str | None:
    """One line with the file and line of the plug-in that the error passed through last, if any."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        places, cause = [*places, (error.filename, error.lineno)], f"{type(error).__name__}: {error.msg}"
    for file, line in reversed(places):
        if any(Path(file).is_relative_to(root) for root in _loaded.values()):
            return f"plug-in {file}, line {line}: {' '.join(cause.split())}"
    return None
