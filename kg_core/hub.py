"""Finds a pretrained encoder: a folder, a copy on disk, or else a download."""

import os
from pathlib import Path

from kg_core.errors import ModelError
from kg_core.progress import log

_SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "vocab.txt"]
_WEIGHTS = ["model.safetensors", "pytorch_model.bin"]  # by preference; torch reads the second as tensors only


def local_folder(name: str) -> Path | None:
    """`name` itself if it is a folder, or its copy under `KG_BUILDER_MODELS`."""
    folders = [Path(name)]
    if models := os.environ.get("KG_BUILDER_MODELS"):
        folders += [Path(models, name), Path(models, Path(name).name)]
    return next((folder for folder in folders if (folder / "config.json").is_file()), None)


def fingerprint(name: str) -> object:
    """Changes when the encoder does. It asks no network."""
    if folder := local_folder(name):
        files = sorted(file for file in folder.iterdir() if file.name in _SETTINGS + _WEIGHTS)
        return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return name


def model_folder(name: str, *, afresh: bool = False) -> Path:
    """The folder that holds the encoder's files. `afresh` replaces a damaged download."""
    if folder := local_folder(name):
        return folder
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    for weights in _WEIGHTS:
        if not afresh and isinstance(found := try_to_load_from_cache(name, weights), str):
            return Path(found).parent
    log.info("Downloading the model %s from Hugging Face. This happens once.", name)
    try:
        # The weights come last, so that their presence means a whole download.
        snapshot_download(name, allow_patterns=_SETTINGS, force_download=afresh)
        for weights in _WEIGHTS:
            folder = Path(snapshot_download(name, allow_patterns=[weights], force_download=afresh))
            if (folder / weights).is_file():
                return folder
    except Exception as error:  # the hub's client and its HTTP library share no base class
        raise ModelError(
            f"The model {name} could not be downloaded ({type(error).__name__}). Check its name and the network, or "
            "set HF_ENDPOINT to a mirror, or copy the model's folder into one that KG_BUILDER_MODELS names."
        ) from error
    raise ModelError(f"The model {name} has no PyTorch weights. Choose a BERT-family encoder that has.")
