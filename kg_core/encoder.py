"""The pretrained encoder in PyTorch, for training and for compiling. Import it only there: it is slow to load."""

from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils import parametrize

from kg_core.errors import ModelError
from kg_core.hub import local_folder, model_folder


def load_pretrained(name: str, loader: Any = transformers.AutoModel, **options: Any) -> Any:
    """What a transformers `Auto` class makes of an encoder. A damaged download is fetched again."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    for afresh in (False,) if local_folder(name) else (False, True):
        folder = model_folder(name, afresh=afresh)
        try:
            return loader.from_pretrained(folder, trust_remote_code=False, **options)
        except Exception as error:  # each file format fails in its own way
            failure = error
    raise ModelError(f"The model {name} cannot be loaded ({type(failure).__name__}). Copy it afresh.") from failure


class LowRankUpdate(nn.Module):
    """Adds a trainable product of two thin matrices to a frozen weight, so that what we ship stays small."""

    def __init__(self, rows: int, columns: int, rank: int) -> None:
        super().__init__()
        self.up = nn.Parameter(torch.zeros(rows, rank))
        self.down = nn.Parameter(torch.randn(rank, columns) * columns**-0.5)

    def forward(self, weight: Tensor) -> Tensor:
        return weight + self.up @ self.down


class Encoder(nn.Module):
    """The first `layers` of a BERT-family model, frozen but for low-rank updates to the last `adapted` of them.

    It reads the vectors of a `Vocabulary`, not ids, which keeps the large piece table out of the compiled graph.
    """

    def __init__(self, model: Any, layers: int | None = None, adapted: int = 0, rank: int = 16) -> None:
        super().__init__()
        body = model.base_model.requires_grad_(False)
        if not hasattr(getattr(body, "encoder", None), "layer"):
            raise ModelError(f"{model.config.model_type} is not a BERT-family encoder. Choose BERT, RoBERTa or XLM-R.")
        self.embeddings, self.layers = body.embeddings, body.encoder.layer[:layers]
        self.embeddings.word_embeddings = None
        self.width: int = model.config.hidden_size
        for layer in self.layers[max(len(self.layers) - adapted, 0) :]:
            for linear in [module for module in layer.modules() if isinstance(module, nn.Linear)]:
                update = LowRankUpdate(linear.out_features, linear.in_features, rank)
                parametrize.register_parametrization(linear, "weight", update)

    def forward(self, pieces: Tensor, mask: Tensor, types: Tensor | None = None) -> list[Tensor]:
        """The hidden states before the first layer and after each. `mask` is 1 for a piece and 0 for padding."""
        types = torch.zeros_like(mask, dtype=torch.long) if types is None else types
        states = [self.embeddings(inputs_embeds=pieces, token_type_ids=types)]
        padding = (1 - mask[:, None, None, :].float()) * -1e4
        for layer in self.layers:
            states.append(layer(states[-1], padding))
        return states


def load_encoder(name: str, layers: int | None = None, adapted: int = 0, rank: int = 16) -> Encoder:
    return Encoder(load_pretrained(name, attn_implementation="eager"), layers, adapted, rank)
