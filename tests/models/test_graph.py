"""The 8-bit product, and the cache that a graph reads."""

import numpy as np
import onnxruntime
import pytest

from bluffbot._models.embedded.graph import WEIGHTS_FILE, Graph
from bluffbot._models.embedded.tree import Tree

WEIGHT, BIAS, ROWS = (
    np.random.default_rng(seed).standard_normal(shape, np.float32)
    for seed, shape in enumerate([(40, 192), 40, (5, 192)])
)


@pytest.fixture
def linear(tmp_path):
    with (tmp_path / WEIGHTS_FILE).open("wb") as file:
        graph = Graph(file)
        graph.output("product", graph.linear(graph.input("rows", "count", 192), WEIGHT, BIAS))
    (tmp_path / "graph.onnx").write_bytes(graph.serialize())
    session = onnxruntime.InferenceSession(tmp_path / "graph.onnx")
    return lambda rows: session.run(None, {"rows": rows})[0]


@pytest.mark.parametrize("count", [1, 5, 40])  # With 40, rows' and columns' scales are as many.
def test_rows_of_any_size_keep_their_precision(linear, count):
    sizes = np.geomspace(0.01, 1e6, count, dtype=np.float32)[:, None]
    rows = np.resize(ROWS, (count, 192)) * sizes
    exact = rows @ WEIGHT.T
    errors = np.linalg.norm(linear(rows) - BIAS - exact, axis=1) / np.linalg.norm(exact, axis=1)
    assert errors.max() < 0.03


def test_a_row_owes_nothing_to_the_others_in_its_batch(linear):
    among_giants = np.vstack([ROWS[1:] * 1e6, ROWS[:1]])
    assert np.array_equal(linear(among_giants)[-1], linear(ROWS)[0])


def test_a_row_of_zeros_gives_the_bias(linear):
    zeros = np.zeros_like(ROWS[:1])
    assert np.array_equal(linear(zeros)[0], BIAS)
    assert np.array_equal(linear(np.vstack([zeros, ROWS]))[0], BIAS)


@pytest.mark.parametrize("layers", [1, 3])
def test_a_cache_keeps_its_values_as_it_grows(layers):
    class Network:
        blank = np.zeros((2 * layers, 1, 0, 4), np.float32)

    whole = np.random.default_rng(0).standard_normal((2 * layers, 1, 300, 4), np.float32)
    tree = Tree(Network(), 0)
    slots = [slot for piece in np.split(whole, 6, axis=2) for slot in tree.graft(piece, 50)]
    assert np.array_equal(tree.values(slots), whole[1::2, 0].transpose(1, 0, 2))
