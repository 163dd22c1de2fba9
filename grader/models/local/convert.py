"""SmolLM's published safetensors, rewritten as the GGUF file that llama.cpp reads."""

import json
import math
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from gguf import GGMLQuantizationType as Quantisation
from numpy.typing import NDArray
from safetensors import safe_open
from tqdm import tqdm


def convert(folder: Path, quantisation: str, target: Path) -> None:
    config, files = _json(folder / "config.json"), folder.glob("*.safetensors")
    with ExitStack() as stack:
        writer = gguf.GGUFWriter(target, config["model_type"])
        stack.callback(writer.close)
        _describe_model(writer, config, quantisation)
        _describe_tokenizer(writer, config, folder)
        shards = [stack.enter_context(safe_open(each, "numpy")) for each in files]
        tensors = {name: shard for shard in shards for name in shard.keys()}  # noqa: SIM118
        _write_tensors(writer, dict(sorted(tensors.items())), config, quantisation)


def _write_tensors(
    writer: gguf.GGUFWriter, tensors: dict[str, Any], config: dict[str, Any], quantisation: str
) -> None:
    """The file lists every tensor first; the data can then follow one tensor at a time."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    kinds, total = {}, 0
    for name, shard in tensors.items():
        shape = shard.get_slice(name).get_shape()
        kinds[name] = kind = _kind(name, shape, quantisation)
        size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
        total += size
        own_name = str(names.get_name(name, try_suffixes=(".weight",)))
        writer.add_tensor_info(own_name, shape, np.dtype(np.float32), size, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    with tqdm(desc="Converting", total=total, unit="B", unit_scale=True, disable=None) as bar:
        for name, shard in tensors.items():
            packed = gguf.quantize(_arranged(name, shard.get_tensor(name), config), kinds[name])
            writer.write_tensor_data(packed)
            bar.update(packed.nbytes)


def _kind(name: str, shape: list[int], quantisation: str) -> Quantisation:
    if len(shape) == 1:
        return Quantisation.F32
    # The embeddings also turn the last state into the token probabilities that scores come from.
    return Quantisation.Q8_0 if "embed_tokens" in name else Quantisation[quantisation]


def _arranged(name: str, stored: NDArray[Any], config: dict[str, Any]) -> NDArray[Any]:
    tensor = stored.astype(np.float32)
    if name.endswith("q_proj.weight"):
        return _interleaved(tensor, config["num_attention_heads"])
    if name.endswith("k_proj.weight"):
        return _interleaved(tensor, config["num_key_value_heads"])
    return tensor


def _interleaved(tensor: NDArray[Any], heads: int) -> NDArray[Any]:
    """Transformers rotates a head's two halves against each other; llama.cpp, adjacent pairs."""
    return tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any], quantisation: str) -> None:
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], folder: Path) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    merges, added = tokenizer["model"]["merges"], tokenizer["added_tokens"]
    vocabulary = tokenizer["model"]["vocab"] | {each["content"]: each["id"] for each in added}
    kinds = {
        each["content"]: gguf.TokenType.CONTROL if each["special"] else gguf.TokenType.USER_DEFINED
        for each in added
    }
    tokens = sorted(vocabulary, key=vocabulary.get)
    is_smollm3 = config["model_type"] == "smollm3"
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe" if is_smollm3 else "smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(
        Path(__file__).with_name("smollm3.jinja").read_text(encoding="utf-8")
        if is_smollm3
        else _json(folder / "tokenizer_config.json")["chat_template"]
    )


def _json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
