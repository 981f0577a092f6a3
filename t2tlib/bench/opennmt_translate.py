"""`onmt_translate` for a copy model. It runs in OpenNMT-py's environment, and is never imported here.

Version 3.5 has three faults on this path. Working around them leaves the timed decoding untouched.
"""

from functools import partial
from typing import Any


def translate() -> None:
    import onmt.bin.translate
    import onmt.inference_engine as engine
    import onmt.translate
    import torch

    load = torch.load

    def load_with_generator(*arguments: Any, **options: Any) -> Any:
        """The trainer saves a copy generator where the loader does not look."""
        saved = load(*arguments, **options)
        saved["model"].update((f"generator.{name}", weight) for name, weight in saved["generator"].items())
        return saved | {"generator": {}}

    torch.load = load_with_generator
    # The engine never asks for the maps from source words to the vocabulary, which copying needs.
    engine.build_dynamic_dataset_iter = partial(engine.build_dynamic_dataset_iter, copy=True)
    # Copied words are looked up from the end of the source vocabulary, but numbered from the target's.
    builder = onmt.translate.TranslationBuilder
    build = builder.__init__
    builder.__init__ = lambda self, vocabs, *rest: build(self, vocabs | {"src": vocabs["tgt"]}, *rest)
    onmt.bin.translate.main()


if __name__ == "__main__":
    translate()
