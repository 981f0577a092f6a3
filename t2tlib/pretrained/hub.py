"""Loads the parts of a model by its name or folder, without running or unpickling anything of it."""

import importlib
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from t2tlib.errors import InputError

PREFIX = "hf:"
_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


def extra(name: str = "transformers") -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise InputError(f"a Hugging Face model needs {name}: pip install 't2tlib[huggingface]'") from None


def pretrained(kind: str, system: str, **options: Any) -> Any:
    """What the class `kind` of transformers, such as "AutoTokenizer", loads for the system "hf:NAME"."""
    if not system.startswith(PREFIX):
        raise InputError(f"expected hf:NAME, a Hugging Face model, found {system!r}")
    name = system.removeprefix(PREFIX)
    if (folder := Path(name).expanduser()).is_dir():
        name = str(folder)
        if not (folder / "config.json").is_file():
            raise InputError(f"{system}: the folder holds no model, since it has no config.json")
    elif not _NAME.fullmatch(name):
        raise InputError(f"{system}: no such folder, and a name on the hub has the form OWNER/MODEL")
    loader, log = getattr(extra(), kind), extra().logging
    verbosity = log.get_verbosity()
    try:
        log.set_verbosity_error()  # its warnings are for a model's publisher
        load = partial(loader.from_pretrained, name, trust_remote_code=False, **options)
        if not folder.is_dir() and _is_cached(name):
            with suppress(OSError):
                return load(local_files_only=True)
        return load()
    except Exception as error:  # each library on the way has errors of its own
        raise InputError(f"{system}: {_cause(error)}") from None
    finally:
        log.set_verbosity(verbosity)


def _is_cached(name: str) -> bool:
    """Such a model needs no network, and stays as it was when a run was trained on it."""
    find = partial(extra("huggingface_hub").try_to_load_from_cache, name)
    return all(
        isinstance(find(file), str) for file in ("config.json", "tokenizer.json", "tokenizer_config.json")
    )


def _cause(error: BaseException) -> str:
    kinds, link = set(), error
    while True:
        kinds |= {kind.__name__ for kind in type(link).__mro__}
        if not (deeper := link.__cause__ or link.__context__):
            break
        link = deeper
    status = getattr(getattr(link, "response", None), "status_code", None)
    if "trust_remote_code" in str(error):
        return "this model needs code of its own, which t2tlib never runs"
    if "GatedRepoError" in kinds:
        return "this model is gated; accept its terms on the hub, and log in with `hf auth login`"
    if "safetensors" in str(error) and isinstance(error, OSError):
        return "this model has no weights in safetensors, and t2tlib unpickles nothing"
    if "RepositoryNotFoundError" in kinds or status in (401, 403, 404):
        return "no such folder, and the Hugging Face hub offers no model of that name"
    if kinds & {"LocalEntryNotFoundError", "OfflineModeIsEnabled", "TransportError"}:
        return "the Hugging Face hub cannot be reached, and the model is not in its cache on this machine"
    return f"cannot be loaded ({str(error).strip().partition(chr(10))[0][:200]})"
