"""The converted models against transformers, on small random ones of each family."""

import errno
import json

import numpy as np
import pytest

from bluffbot._base.errors import ModelError
from bluffbot._models import hub
from bluffbot._models.embedded import convert
from bluffbot._models.embedded.graph import WEIGHTS_FILE, Graph
from bluffbot._models.embedded.model import Prompt, load_model

pytestmark = pytest.mark.slow

SIZES = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
LLAMA = {"intermediate_size": 128, "num_key_value_heads": 2, "head_dim": 16}
SMOLLM3 = LLAMA | {"no_rope_layers": [1, 0], "use_cache": False, "pad_token_id": None}
GEMMA3 = LLAMA | {"sliding_window": 8, "layer_types": ["sliding_attention", "full_attention"]}


@pytest.fixture(autouse=True)
def conversions(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets" / "bluffbot"


def save_random(folder, family="llama", **settings):
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(family, vocab_size=256, **SIZES, **settings)
    module = AutoModelForCausalLM.from_config(config).eval()
    for weight in module.parameters():  # Fresh biases are 0 and gains 1, which would hide faults.
        weight.data += 0.08 * torch.randn_like(weight)
    for name, weight in module.named_parameters():
        if name.endswith("q_proj.weight"):  # Attention must be sharp for positions to matter.
            weight.data *= 4
    module.save_pretrained(folder)
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({char: n for n, char in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_tokens(["<picture>"])  # One more than the model has, as in Gemma 3.
    tokenizer.save(str(folder / "tokenizer.json"))
    return module


@pytest.mark.parametrize(
    ("family", "settings", "runtime"),
    [
        ("llama", LLAMA, "onnxruntime"),
        ("mistral", LLAMA, "onnxruntime"),
        ("qwen2", LLAMA, "onnxruntime"),
        ("qwen3", LLAMA, "onnxruntime"),
        ("smollm3", SMOLLM3, "onnxruntime"),
        ("gpt2", {}, "onnxruntime"),
        ("gpt_neox", {"intermediate_size": 128, "use_cache": False}, "transformers"),
        ("gemma3_text", GEMMA3, "transformers"),
        ("mistral", LLAMA | {"sliding_window": 8}, "transformers"),
    ],
)
def test_prompts_that_share_a_cache_score_as_in_transformers(tmp_path, family, settings, runtime):
    import torch

    module = save_random(tmp_path / "model", family, **settings)
    model = load_model(str(tmp_path / "model"))
    assert model.network.runtime.startswith(runtime)
    prompts = [
        Prompt(("Rare words\n", "for clowns\n"), "Word: yex\nMeaning:"),
        Prompt(("Rare words\n", "for clowns\n"), "Word: pung\nMeaning:"),
        Prompt(("Rare words\n",), "Word: yex\nMeaning:"),
    ]
    text = " To have the hiccups"
    (scores,) = model.score(prompts, [text])
    for prompt, ours in zip(prompts, scores, strict=True):
        tokens = model.vocabulary.encode("".join(prompt.prefix) + prompt.ending + text)
        with torch.no_grad():
            rows = module(torch.tensor([tokens[:-1]])).logits[0].log_softmax(-1).numpy()
        theirs = rows[range(len(rows)), tokens[1:]][-len(text) :]
        assert theirs.std() > 0.4
        assert np.abs(ours - theirs).mean() < 0.06  # What rounding to 8 bits costs.


def test_reading_a_text_gives_its_scores_and_the_values_of_transformers(tmp_path):
    import torch

    module = save_random(tmp_path / "model", **LLAMA)
    model = load_model(str(tmp_path / "model"))
    prompt, text = Prompt(("Rare words\n",), "Word: yex\nMeaning:"), " To hiccup"
    (reading,) = model.read(prompt, [text])
    assert reading.log_probabilities == pytest.approx(model.score([prompt], [text])[0][0], abs=0.03)
    tokens = model.vocabulary.encode("".join(prompt.prefix) + prompt.ending + text)
    with torch.no_grad():
        layers = module(torch.tensor([tokens]), use_cache=True).past_key_values.layers
    theirs = np.stack([each.values[0].transpose(0, 1).flatten(1) for each in layers], axis=1)
    assert np.abs(reading.values - theirs[-len(text) :]).mean() < 0.05 * theirs.std()


def test_an_adapter_changes_its_own_copy_as_it_would_the_weights(tmp_path):
    import torch
    from safetensors.torch import save_file

    module = save_random(tmp_path / "model", **LLAMA)
    up, down = 0.3 * torch.randn(64, 2), 0.3 * torch.randn(2, 128)
    name, adapter = "layers.1.mlp.down_proj.weight", tmp_path / "adapter.safetensors"
    save_file({f"{name}.up": up.half(), f"{name}.down": down.half()}, adapter)
    save_random(tmp_path / "merged", **LLAMA)
    module.model.get_parameter(name).data += up @ down
    module.save_pretrained(tmp_path / "merged")
    plain, adapted, merged = (
        load_model(str(tmp_path / folder), each).score([Prompt(("a\n",), "b")], [" To hiccup"])[0]
        for folder, each in [("model", None), ("model", adapter), ("merged", None)]
    )
    assert np.abs(adapted - merged).mean() < 0.03 < 0.3 < np.abs(adapted - plain).mean()


def test_a_written_line_has_the_values_that_reading_it_gives(tmp_path):
    save_random(tmp_path / "model", **LLAMA)
    model = load_model(str(tmp_path / "model"))
    ((line,),), _ = model.write([Likeliest(model.vocabulary)], 8)
    (reading,) = model.read(Likeliest.prompt, [line.text])
    assert np.abs(line.values - reading.values).mean() < 0.03 * reading.values.std()


class Likeliest:
    prompt = Prompt(("Rare words\n",), "Word: <picture>\nMeaning:")

    def __init__(self, vocabulary):
        self._letters, self._ends = vocabulary.matching("[a-z]"), vocabulary.matching("\n")

    def choose(self, lines):
        ((line, row),) = lines
        allowed = self._letters if len(line.tokens) < 3 else self._ends
        return [(line, int(np.where(allowed, row, -np.inf).argmax()))]


@pytest.mark.parametrize(("family", "settings"), [("llama", LLAMA), ("gemma3_text", GEMMA3)])
def test_a_tokenizer_with_more_tokens_than_its_model_writes(tmp_path, family, settings):
    save_random(tmp_path / "model", family, **settings)
    model = load_model(str(tmp_path / "model"))
    ((line,),), _ = model.write([Likeliest(model.vocabulary)], 4)
    assert len(line.text) == 3


@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ("bloom", {}),
        ("mpt", {}),
        ("gpt_neo", {"num_layers": 2, "attention_types": [[["global", "local"], 1]]}),
        ("mamba", {}),
        ("bert", {"intermediate_size": 128}),
    ],
)
def test_a_family_that_cannot_share_a_cache_is_refused(tmp_path, family, settings):
    save_random(tmp_path / "model", family, **settings)
    with pytest.raises(
        ModelError, match=f"A {family} model cannot be embedded. Run it on a server"
    ):
        load_model(str(tmp_path / "model"))


@pytest.mark.parametrize(
    "config",
    [
        {"model_type": "t5"},
        {"model_type": "needs_its_own_code"},
        {"model_type": "llama", "quantization_config": {"quant_method": "awq"}},
    ],
)
def test_a_model_of_another_kind_is_refused_and_not_called_damaged(tmp_path, config):
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(ModelError, match="model cannot be embedded"):
        load_model(str(tmp_path))


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), ModelError)],
)
def test_a_conversion_cut_short_leaves_nothing(tmp_path, conversions, monkeypatch, fault, raised):
    save_random(tmp_path / "model", **LLAMA)

    def fail(graph):
        raise fault

    monkeypatch.setattr(Graph, "serialize", fail)
    with pytest.raises(raised):
        load_model(str(tmp_path / "model"))
    assert not [path for path in conversions.iterdir() if path.is_dir()]


def test_a_damaged_conversion_and_a_killed_one_are_made_again(tmp_path):
    source = tmp_path / "model"
    save_random(source, **LLAMA)
    folder = convert.converted_folder("model", source, progress=False)
    whole = (folder / WEIGHTS_FILE).read_bytes()
    (folder / WEIGHTS_FILE).write_bytes(whole[:100])
    folder.with_name(f"{folder.name}.draft").mkdir()
    convert.converted_folder("model", source, progress=False)
    assert (folder / WEIGHTS_FILE).read_bytes() == whole


def test_broken_weights_and_long_prompts_get_a_clear_error(tmp_path):
    source = tmp_path / "model"
    save_random(source, **LLAMA)
    with pytest.raises(ModelError, match="Shorten"):
        load_model(str(source)).score([Prompt(("Words\n",), "x" * 1100)], [" y"])
    (hub.download(str(source)) / "model.safetensors").write_bytes(b"torn")
    with pytest.raises(ModelError, match="Cannot load"):
        load_model(str(source))
