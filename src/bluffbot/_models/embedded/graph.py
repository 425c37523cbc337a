"""Writes an ONNX graph with 8-bit weights, one tensor at a time."""

import math
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]

WEIGHTS_FILE = "weights.bin"
# A CPU without VNNI adds pairs of 8-bit products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63
_LARGEST_VALUE, _ZERO = 127, 128
_ROTATION_SIZE = 64
_ROWS_AT_ONCE = 4096
_ALIGNMENT = 65536  # Windows maps files at multiples of this.


def _rotation(width: int) -> Floats:
    """A Hadamard matrix, which spreads a few huge activations over a block of channels.

    Weights and activations are both turned by it, so their product is the same, but rounding them
    to 8 bits loses far less.
    """
    matrix = np.ones((1, 1))
    while len(matrix) < math.gcd(width, _ROTATION_SIZE):
        matrix = np.kron(matrix, [[1, 1], [1, -1]]) / math.sqrt(2)
    return matrix.astype(np.float32)


class Rounded(NamedTuple):
    """The names of rows in 8 bits, and of the size of each row's largest value."""

    whole: str
    peaks: str


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._public_names: dict[str, str] = {}

    def input(self, name: str, *shape: int | str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._public_names[value] = name
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, results: int, *inputs: str, **attributes: Any) -> list[str]:
        """A node with several results."""
        names = [f"{kind}_{len(self._nodes)}_{part}" for part in range(results)]
        self._nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def split(self, value: str, sizes: Sequence[int], axis: int) -> list[str]:
        return self.ops("Split", len(sizes), value, self.constant(sizes, np.int64), axis=axis)

    def constant(self, value: Any, kind: type = np.float32) -> str:
        name = f"constant_{len(self._tensors)}"
        self._tensors.append(numpy_helper.from_array(np.asarray(value, dtype=kind), name))
        return name

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape, np.int64))

    def linear(self, rows: str, weight: Floats, bias: Floats | None = None) -> str:
        """rows @ weight.T + bias, in integers."""
        return self.product(self.rounded(rows, weight.shape[1]), weight, bias)

    def rounded(self, rows: str, width: int) -> Rounded:
        """Each row has its own scale, so that one text in a batch cannot blur another."""
        rotation = _rotation(width)
        blocks = self.op("MatMul", self.reshape(rows, -1, len(rotation)), self.constant(rotation))
        rows = self.reshape(blocks, -1, width)
        peaks = self.op("ReduceMax", self.op("Abs", rows), self.constant([1], np.int64))
        # A row of zeros rounds to any bytes at all, but its product is scaled by its peak of 0.
        shares = self.op("Div", rows, peaks)
        step, zero = self.constant(1 / _LARGEST_VALUE), self.constant(_ZERO, np.uint8)
        return Rounded(self.op("QuantizeLinear", shares, step, zero), peaks)

    def product(self, rows: Rounded, weight: Floats, bias: Floats | None = None) -> str:
        """`linear`, for rows that are rounded once and used several times."""
        stored, scales = self._store(weight)
        steps, zero = self.constant(scales / _LARGEST_VALUE), self.constant(_ZERO, np.uint8)
        inputs = rows.whole, stored, rows.peaks, steps, zero
        product = self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        return product if bias is None else self.op("Add", product, self.constant(bias))

    def _store(self, weight: Floats) -> tuple[str, Floats]:
        rotation = _rotation(weight.shape[1])
        whole = np.empty(weight.shape[::-1], dtype=np.int8)
        scales = np.empty(len(weight), dtype=np.float32)
        for start in range(0, len(weight), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            turned = (weight[part].reshape(-1, len(rotation)) @ rotation).reshape(-1, len(whole))
            scales[part] = np.abs(turned).max(axis=1) / _LARGEST_WEIGHT + 1e-12
            whole[:, part] = np.rint(turned / scales[part, None]).astype(np.int8).T
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        tensor = TensorProto(
            name=f"weight_{len(self._tensors)}",
            data_type=TensorProto.INT8,
            dims=whole.shape,
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": whole.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(whole.data)
        self._tensors.append(tensor)
        return tensor.name, scales

    def serialize(self) -> bytes:
        for node in self._nodes:  # Renamed in place, since an Identity node would copy.
            for names in (node.input, node.output):
                names[:] = [self._public_names.get(name, name) for name in names]
        graph = helper.make_graph(self._nodes, "lm", self._inputs, self._outputs, self._tensors)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return bytes(model.SerializeToString())
