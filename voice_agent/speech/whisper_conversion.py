"""Turns OpenAI's published weights into the format that faster-whisper loads, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

from ctranslate2.specs.whisper_spec import WhisperSpec
from tokenizers import Tokenizer

from voice_agent.speech.model_files import derived
from voice_agent.speech.whisper_weights import Weights


def converted(source: Path) -> Path:
    return derived(source, "converted", "", _convert)


def _convert(source: Path, folder: Path) -> None:
    weights = Weights(source)
    shape, generation = weights.shape, weights.generation
    spec = WhisperSpec(
        *(
            shape[f"{stack}_{size}"]
            for stack in ("encoder", "decoder")
            for size in ("layers", "attention_heads")
        )
    )
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    tokenizer = Tokenizer.from_file(str(shutil.copy(source / "tokenizer.json", folder)))
    spec.register_vocabulary(list(map(tokenizer.id_to_token, range(shape["vocab_size"]))))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    (folder / "preprocessor_config.json").write_text(json.dumps({"feature_size": shape["num_mel_bins"]}))


def _fill_encoder(encoder: Any, weights: Weights) -> None:
    _fill_linear(encoder.conv1, weights, "encoder.conv1")
    _fill_linear(encoder.conv2, weights, "encoder.conv2")
    _fill_stack(encoder, weights, "encoder")


def _fill_decoder(decoder: Any, weights: Weights) -> None:
    decoder.embeddings.weight = decoder.projection.weight = weights.floats("decoder.embed_tokens.weight")
    _fill_stack(decoder, weights, "decoder")
    for layer, name in zip(decoder.layer, weights.layers("decoder"), strict=True):
        _fill_attention(layer.attention, weights, f"{name}.encoder_attn", ("q", "k v", "out"))


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights.floats(f"{name}.embed_positions.weight")
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for layer, prefix in zip(stack.layer, weights.layers(name), strict=True):
        _fill_attention(layer.self_attention, weights, f"{prefix}.self_attn", ("q k v", "out"))
        _fill_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")


def _fill_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")
    for linear, parts in zip(attention.linear, fused, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in parts.split()))


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    linear.weight, linear.bias = weights.linear(*names)


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights.floats(f"{name}.weight"), weights.floats(f"{name}.bias")
