"""Tunes MiniLM with a low-rank adapter and two heads. The only code that needs PyTorch."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from time import monotonic

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel

from tools.reader.augmentation import varied
from tools.reader.templates import Templates
from voice_agent.understanding.classifier import encode
from voice_agent.understanding.corpus import Turn
from voice_agent.understanding.en.learned import PROMPTS
from voice_agent.understanding.labels import Act, Tag

# The weights that the product's ONNX file was exported from.
BASE = "sentence-transformers/all-MiniLM-L6-v2"
RANK, BATCH, TEMPLATED = 32, 32, 1500
LEARNING_RATE, WARM_UP = 2e-3, 0.06
# Most labels are absent from most turns, so the heads start out saying so.
FIRST_BIAS = -3.5


class Network:
    def __init__(self) -> None:
        # On a processor, fused attention and dropout each cost more than they give.
        self.encoder = AutoModel.from_pretrained(BASE, add_pooling_layer=False, attn_implementation="eager")
        self.encoder.requires_grad_(False)
        self.tuned = {
            name: each.requires_grad_() for name, each in self.encoder.named_parameters() if each.dim() == 1
        }
        for name, layer in self.encoder.named_modules():
            if isinstance(layer, torch.nn.Linear):
                self._adapt(name, layer)
        width = self.encoder.config.hidden_size
        # A token's acts, and whether it begins a clause. A turn's acts and tags.
        self.token = torch.nn.Linear(width, len(Act) + 1)
        self.turn = torch.nn.Linear(2 * width, len(Act) + len(Tag))
        for name, head in (("token", self.token), ("turn", self.turn)):
            torch.nn.init.constant_(head.bias, FIRST_BIAS)
            self.tuned |= {f"{name}.weight": head.weight, f"{name}.bias": head.bias}

    def _adapt(self, name: str, layer: torch.nn.Linear) -> None:
        down = (torch.randn(layer.in_features, RANK) / layer.in_features**0.5).requires_grad_()
        up = torch.zeros(RANK, layer.out_features, requires_grad=True)
        self.tuned |= {f"{name}.down": down, f"{name}.up": up}
        layer.register_forward_hook(lambda _, inputs, output: output + inputs[0] @ down @ up)

    def loss(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        ids, types, clauses = batch["ids"], batch["types"], batch["clauses"]
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            states = self.encoder(ids, attention_mask=ids > 0, token_type_ids=types)[0].float()
        own = clauses.sum(1)
        last = states[torch.arange(len(ids)), (ids > 0).sum(1) - 2]
        by_turn = self.turn(torch.cat(((own[..., None] * states).sum(1) / own.sum(1, keepdim=True), last), 1))
        by_token = self.token(states)
        by_clause = clauses @ by_token[..., :-1] / clauses.sum(2, keepdim=True).clamp(min=1)
        labelled = batch["acts"].amax(2, keepdim=True)
        per_token = clauses.mT @ (labelled / clauses.sum(2, keepdim=True).clamp(min=1))
        return (
            _error(by_turn, batch["turn"], batch["known"])
            + _error(by_clause, batch["acts"], labelled) / 2
            + _error(by_token[..., :-1], clauses.mT @ batch["acts"], per_token) / 2
            + _error(by_token[..., -1], batch["begins"], own) / 2
        ) / len(ids)


def _error(logits: torch.Tensor, wanted: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    return (binary_cross_entropy_with_logits(logits, wanted, reduction="none") * weights).sum()


def train(
    turns: Sequence[Turn], templates: Templates, tokenizer: Tokenizer, epochs: int, seed: int
) -> dict[str, NDArray[np.float32]]:
    torch.manual_seed(seed)
    network, chance, began = Network(), Random(seed), monotonic()
    optimiser = torch.optim.AdamW(network.tuned.values(), LEARNING_RATE, weight_decay=0.01, fused=True)
    for epoch in range(epochs):
        drawn = varied((*turns, *templates.draw(TEMPLATED, chance)), chance)
        batches, losses = list(_batches(drawn, tokenizer, chance)), []
        for number, batch in enumerate(batches, 1):
            done = (epoch + number / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / WARM_UP, 1 - done)
            (loss := network.loss(batch)).backward()
            torch.nn.utils.clip_grad_norm_(network.tuned.values(), 1)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}, after {monotonic() - began:.0f} s", flush=True)
    return {name: each.detach().numpy() for name, each in network.tuned.items()}


def _batches(turns: list[Turn], tokenizer: Tokenizer, chance: Random) -> Iterator[dict[str, torch.Tensor]]:
    """Of turns that are about as long as each other, so that little is spent on padding."""
    encoded = [(turn, *encode(tokenizer, PROMPTS[turn.asked], turn.text)) for turn in turns]
    encoded = sorted(
        (each for each in encoded if each[2]), key=lambda each: len(each[1]) + 3 * chance.random()
    )
    groups = [encoded[start : start + BATCH] for start in range(0, len(encoded), BATCH)]
    for group in chance.sample(groups, len(groups)):
        length, most = max(len(each[1]) for each in group), max(len(each[0].clauses) for each in group)
        labels = len(Act) + len(Tag)
        shapes = dict.fromkeys(("ids", "types", "begins"), (length,))
        shapes |= {"turn": (labels,), "known": (labels,)}
        batch = {name: np.zeros((len(group), *shape), np.float32) for name, shape in shapes.items()}
        batch["clauses"] = np.zeros((len(group), most, length), np.float32)
        batch["acts"] = np.zeros((len(group), most, len(Act)), np.float32)
        for row, (turn, tokens, own) in enumerate(group):
            batch["ids"][row, : len(tokens)], batch["types"][row, : len(tokens)] = tokens.ids, tokens.type_ids
            ends = list(accumulate(len(words) + 1 for words, _ in turn.clauses))
            offsets, acts = tokens.offsets, turn.acts
            numbers = np.searchsorted(ends, [offsets[place][0] for place in own], side="right")
            batch["clauses"][row, numbers, own] = 1
            batch["begins"][row, own[1:]] = np.diff(numbers) > 0
            for number in set(numbers):
                batch["acts"][row, number] = [act in turn.clauses[number][1] for act in Act]
            batch["turn"][row] = [*(act in acts for act in Act), *(tag in turn.tags for tag in Tag)]
            # Of a turn that was cut short, all that is known is that it is unfinished.
            batch["known"][row] = [*[bool(turn.clauses[-1][1])] * (labels - 1), True]
        tensors = {name: torch.from_numpy(each) for name, each in batch.items()}
        yield tensors | {name: tensors[name].long() for name in ("ids", "types")}
