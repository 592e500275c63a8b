"""Models are defined in PyTorch and compiled once into the cache, so that everyday runs never import it."""

import logging
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from filelock import FileLock

from kg_core.batches import Array
from kg_core.cache import cache_folder, digest, replacing
from kg_core.hub import fingerprint
from kg_core.progress import log

if TYPE_CHECKING:
    from tokenizers import Tokenizer
    from torch import Tensor, nn

T = TypeVar("T")
Traceable = tuple["nn.Module", dict[str, "Tensor"]]
"""A module, and an example of each argument of its `forward`, by name and in order."""


def cached_file(name: str, write: Callable[[Path], object], load: Callable[[Path], T]) -> T:
    """Loads a file of the model cache, writing it first if it is missing or damaged."""
    path = cache_folder("models") / name
    with FileLock(f"{path}.lock"):
        try:
            return load(path)
        except Exception:  # each format fails in its own way
            log.debug("Writing %s", path)
        with replacing(path) as scratch:
            write(scratch)
        return load(path)


@lru_cache(maxsize=1)  # it is slow to load, and the default encoders have the same one
def _tokenizer(definition: bytes) -> "Tokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_buffer(definition)


class Vocabulary:
    """An encoder's tokenizer, and its table of piece vectors, mapped from disk."""

    def __init__(self, encoder: str) -> None:
        def write_tokenizer(path: Path) -> None:
            from transformers import AutoTokenizer

            from kg_core.encoder import load_pretrained

            tokenizer = load_pretrained(encoder, AutoTokenizer).backend_tokenizer
            tokenizer.no_truncation()
            tokenizer.no_padding()
            tokenizer.save(str(path), pretty=False)

        def write_table(path: Path) -> None:
            from kg_core.encoder import load_pretrained

            with path.open("wb") as file:
                np.save(file, load_pretrained(encoder).get_input_embeddings().weight.detach().half().numpy())

        key = digest(fingerprint(encoder))
        self.table: Array = cached_file(f"{key}.npy", write_table, lambda path: np.load(path, mmap_mode="r"))
        self.tokenizer = cached_file(f"{key}.json", write_tokenizer, lambda path: _tokenizer(path.read_bytes()))

    def vectors(self, ids: Array) -> Array:
        """The float32 vector of each piece, for ids of any shape."""
        distinct, places = np.unique(ids, return_inverse=True)  # widening half floats is the slow part
        return np.asarray(self.table[distinct], dtype=np.float32)[places.reshape(ids.shape)]


class CompiledModel:
    """A module running in ONNX Runtime. Every axis of its inputs may vary, but for a float input's last.

    `key` must change whenever the module's weights or code do. `define` runs only if the cache lacks the model.
    With `int8`, a row's result depends slightly on its batch, so batch alike where results must be equal.
    """

    def __init__(self, key: object, define: Callable[[], Traceable], *, int8: bool = True, threads: int = 0) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        self._session = cached_file(
            f"{digest(key, int8)}.onnx",
            lambda path: _compile(*define(), path, int8),
            lambda path: onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"]),
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def __call__(self, **inputs: Array) -> list[Array]:
        return list(self._session.run(None, {name: inputs[name] for name in self._inputs}))


@cache
def _announce() -> None:
    log.info("Preparing the models for this computer. This happens once.")


def _compile(module: "nn.Module", example: dict[str, "Tensor"], path: Path, int8: bool) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from torch.nn.utils import parametrize

    _announce()
    for part in [part for part in module.modules() if parametrize.is_parametrized(part)]:
        parametrize.remove_parametrizations(part, "weight")
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(value.dim() - value.is_floating_point())}
        for name, value in example.items()
    }
    quiet = logging.root.manager.disable
    logging.disable(logging.WARNING)  # the quantizer advises on the root logger
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                module.eval(), tuple(example.values()), path, input_names=list(example), dynamic_axes=axes, dynamo=False
            )
            if int8:
                # Seven bits, since processors without VNNI overflow at eight.
                quantize_dynamic(path, path, ["MatMul", "LSTM"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(quiet)
