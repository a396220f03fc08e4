"""MiniLM with a low-rank adapter (LoRA), and the loop that tunes it. Needs PyTorch."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TypeVar

import numpy as np
import torch
from transformers import AutoModel

from voice_agent.understanding.adapter import Weights

Batch = TypeVar("Batch")

# The weights that the product's ONNX file was exported from.
BASE = "sentence-transformers/all-MiniLM-L6-v2"
WARM_UP = 0.06


class AdaptedEncoder:
    def __init__(self, rank: int) -> None:
        # On a processor, fused attention and dropout each cost more than they give.
        self._encoder = AutoModel.from_pretrained(BASE, add_pooling_layer=False, attn_implementation="eager")
        self._encoder.requires_grad_(False)
        self.width: int = self._encoder.config.hidden_size
        self.tuned = {
            name: each.requires_grad_() for name, each in self._encoder.named_parameters() if each.dim() == 1
        }
        for name, layer in self._encoder.named_modules():
            if isinstance(layer, torch.nn.Linear):
                self._adapt(name, layer, rank)

    def _adapt(self, name: str, layer: torch.nn.Linear, rank: int) -> None:
        down = (torch.randn(layer.in_features, rank) / layer.in_features**0.5).requires_grad_()
        up = torch.zeros(rank, layer.out_features, requires_grad=True)
        self.tuned |= {f"{name}.down": down, f"{name}.up": up}
        layer.register_forward_hook(lambda _, inputs, output: output + inputs[0] @ down @ up)

    def states(self, ids: torch.Tensor, types: torch.Tensor | None = None) -> torch.Tensor:
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            return self._encoder(ids, attention_mask=ids > 0, token_type_ids=types)[0].float()

    def tune(
        self,
        draw: Callable[[], Sequence[Batch]],
        loss_of: Callable[[Batch], torch.Tensor],
        epochs: int,
        learning_rate: float,
    ) -> Weights:
        """`draw` gives one epoch's batches."""
        optimiser = torch.optim.AdamW(self.tuned.values(), learning_rate, weight_decay=0.01, fused=True)
        began = monotonic()
        for epoch in range(epochs):
            batches, losses = draw(), []
            for number, batch in enumerate(batches, 1):
                done = (epoch + number / len(batches)) / epochs
                optimiser.param_groups[0]["lr"] = learning_rate * min(done / WARM_UP, 1 - done)
                (loss := loss_of(batch)).backward()
                torch.nn.utils.clip_grad_norm_(self.tuned.values(), 1)
                optimiser.step()
                optimiser.zero_grad()
                losses.append(loss.item())
            print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}, {monotonic() - began:.0f} s", flush=True)
        return {name: each.detach().numpy() for name, each in self.tuned.items()}
