"""What a plug-in can add, and how one is loaded. docs/extending.md has an example of each.

A plug-in is a Python file or module that calls these functions. Registering a name again replaces it.
"""

import importlib
import importlib.util
import os
import runpy
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from t2tlib.config import Config, scopes
from t2tlib.config.declarations import COUNT, FINITE, Range, Setting
from t2tlib.config.registry import BUILT_IN, PARTS, Builder, Part, SystemDefinition, names
from t2tlib.config.settings import declarations
from t2tlib.data.domain import Domain
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_bytes

_PAPERS_FEATURES = ("search", "references", "input feeding", "blocks")
_loading: ContextVar[str | None] = ContextVar("loading", default="")  # None while t2tlib adds its own parts
_loaded: dict[str, Path] = {}  # by what another process would be given: its file, or its package's folder


def register_encoder(name: str, make: Builder) -> None:
    """Makes `name` a value of the setting `encoder`. `make(config, vocabulary)` gives an `Encoder`."""
    _register("encoder", name, make, ["dimensions"])


def register_gate(name: str, make: Callable[..., Any]) -> None:
    """Makes `name` a value of the setting `gate`. `make(config, views)` gives a module like `FusionGate`."""
    _register("gate", name, make, ["paper"])


def register_dimension(name: str, make: Callable[..., Any]) -> None:
    """Adds a switch `name`, off by default, that fuses one more view of each record. `make(config)` gives a
    module like `RowDimension`, whose weights may be None."""
    from torch.nn import ModuleDict  # the encoder keeps its dimensions in one, as attributes

    _register("dimension", name, make, [*dir(Config), *declarations(), *dir(ModuleDict())])
    meaning = f"Encodes each record along the dimension {name}"
    _register("setting", name, Setting(False, meaning, None, scopes.DIMENSIONS), ())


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
    setting = Setting(default, meaning, allowed, scopes.ALL, "decoding" if decoding else "training")
    setting.checked(name, default)
    _register("setting", name, setting, dir(Config))


def register_system(
    name: str,
    settings: Mapping[str, Any] | None = None,
    *,
    schema: Builder | None = None,
    corpus: Builder | None = None,
    network: Builder | None = None,
    learner: Builder | None = None,
    model: Builder | None = None,
    load: Builder | None = None,
    features: Iterable[str] | None = None,
) -> None:
    """Adds a system: `settings` on top of any preset. What is not given is as in the paper's model. A class
    or function may be named as "module:name", and is then imported on first use.

    - `schema(schema)` gives the `Schema` of the records that it reads, from the domain's.
    - `corpus` is a subclass of `Corpus`, which decides what the decoder is taught.
    - `network(config, vocabulary)` gives a `System`.
    - `learner` is a subclass of `Learner`, which takes the training steps.
    - `model` writes. With `network` it is a subclass of `NeuralModel`. Without, it is one of `Model`, and
      the system needs no training.
    - `load(config, run, device)` gives the `Model` of a system that starts from weights of its own, in place
      of `model`. `run` is None if it is not trained. A `name` such as "hf:NAME" stands for any "hf:...".
    - `features` are the kinds of setting that its network and model read, as `t2t settings` lists them.
    """
    given = {"schema": schema, "corpus": corpus, "network": network, "learner": learner}
    given |= {"model": model, "load": load}
    if features is None and network is None and model is None:
        features = _PAPERS_FEATURES
    listed = None if features is None else frozenset(features)
    for feature in sorted((listed or frozenset()) - set(scopes.FEATURES)):
        raise unknown("feature", feature, scopes.FEATURES)
    declared, own = declarations(), {}
    for key, value in (settings or {}).items():
        if key not in declared:
            raise unknown("setting", key, declared)
        own[key] = declared[key].checked(key, value)
    builders = {role: builder for role, builder in given.items() if builder is not None}
    _register("system", name, SystemDefinition(own, listed, builders), ["gold"])


def register_domain(domain: Domain) -> None:
    """Adds a domain. A folder's files belong to it if their schema.toml says `domain = "NAME"`."""
    if not isinstance(domain, Domain):
        raise InputError(f"expected an instance of t2tlib.Domain to register, found {domain!r}")
    _register("domain", domain.name, domain, ())


def _register(kind: str, name: str, value: object, taken: Iterable[str]) -> None:
    is_taken = name in (*taken, *names(kind)) and name not in PARTS[kind]
    stem = name.removesuffix(":NAME") if kind == "system" else name
    if is_taken or not stem.isidentifier() or stem != stem.lower():
        raise InputError(f"{kind} {name!r}: expected a new name of lower-case letters, digits and _")
    if (origin := _loading.get()) is None:
        BUILT_IN[kind][name] = value
    else:
        PARTS[kind][name] = Part(value, origin)


@contextmanager
def built_in() -> Iterator[None]:
    """What is registered inside it cannot be replaced, and no run lists it as a plug-in that it needs."""
    token = _loading.set(None)
    yield
    _loading.reset(token)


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
    _loaded[str(file)] = file
    runpy.run_path(str(file), run_name="t2t_plugin")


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
