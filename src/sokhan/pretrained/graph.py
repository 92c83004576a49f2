"""A transformer's layers as an ONNX graph with 8-bit weights, which gives the same results on every processor."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

_ORT = "com.microsoft"
# Without VNNI, x86 adds each two products in 16 bits, which saturate if both factors use all 8. So codes have 7.
_TOP_CODE, _ZERO_CODE = 63, 64

Weights = Mapping[str, np.ndarray]
"""By their names in Transformers, without the leading `model.`."""

Rows = tuple[str, str]
"""Each row as two rows of codes, a coarse and a fine one, and the step of each."""


class Graph:
    def __init__(self, weights: Weights, head_width: int) -> None:
        self._weights = weights
        self._head_width = head_width
        self._names = (f"t{number}" for number in count())
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, rank: int, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def constant(self, values: ArrayLike) -> str:
        name, array = next(self._names), np.asarray(values)
        self._constants.append(numpy_helper.from_array(array if array.dtype.kind in "iu" else array.astype("f"), name))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = next(self._names)
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def finish(self, outputs: Sequence[str]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "transformer", self._inputs, results, self._constants)
        sets = [helper.make_opsetid("", 20), helper.make_opsetid(_ORT, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=9).SerializeToString())

    def layer_norm(self, x: str, name: str, **attributes: float) -> str:
        parts = (self.constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, *parts, **attributes)

    def quantise(self, x: str) -> Rows:
        """In 14 bits. With 8, each layer's rounding turns the last-bit differences between processors into larger ones,
        until other words are heard.
        """
        x, refinement = self.op("Unsqueeze", x, self.constant([1])), 2.0 * _TOP_CODE
        peaks = self.op("ReduceMax", self.op("Abs", x), self.constant([2]))
        steps = self.op("Div", peaks, self.constant(float(_TOP_CODE)))
        coarse = self.op("Div", x, steps)
        fine = self.op("Mul", self.op("Sub", coarse, self.op("Round", coarse)), self.constant(refinement))
        codes = self.op("QuantizeLinear", self.op("Concat", coarse, fine, axis=1), *self._code_scale())
        return codes, self.op("Mul", steps, self.constant([1, 1 / refinement]))

    def linear(self, rows: Rows, name: str, gain: float = 1.0) -> str:
        matrix = self._weights[f"{name}.weight"].astype(np.float32)
        steps = np.abs(matrix).max(axis=1).clip(1e-12) / 127
        whole = self.constant(np.rint(matrix / steps[:, None]).astype(np.int8).T)
        one, zero = self._code_scale()
        both = self.op("MatMulIntegerToFloat", rows[0], whole, one, self.constant(steps * gain), zero, domain=_ORT)
        x = self.op("Flatten", self.op("MatMul", rows[1], both))
        bias = self._weights.get(f"{name}.bias")
        return x if bias is None else self.op("Add", x, self.constant(bias * gain))

    def heads(self, rows: Rows, name: str, gain: float = 1.0) -> str:
        split = self.op("Reshape", self.linear(rows, name, gain), self.constant([0, -1, self._head_width]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def attention(self, rows: Rows, query: str, keys: str, values: str, bias: str) -> Rows:
        queries = self.heads(rows, query, self._head_width**-0.5)
        scores = self.op("FusedMatMul", queries, keys, transB=1, domain=_ORT)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), values)
        return self.quantise(self.op("Flatten", self.op("Transpose", mixed, perm=[1, 0, 2])))

    def _code_scale(self) -> tuple[str, str]:
        return self.constant(1.0), self.constant(np.uint8(_ZERO_CODE))
