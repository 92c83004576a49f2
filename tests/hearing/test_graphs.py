"""The arithmetic of a quantised layer, which has to come out the same on every processor."""

import numpy as np
import onnx
from scipy.special import log_softmax

from sokhan.pretrained.session import open_session
from sokhan.speech.asr.graphs import vocabulary_graph

RANDOM = np.random.default_rng(0)
# Every weight is at an end of its range, where sums are largest and rounding the weights loses nothing.
WEIGHTS = np.concatenate([np.ones((1, 128)), RANDOM.choice([-1, 1], (31, 128))]).astype(np.float32)
ROWS = np.concatenate([WEIGHTS[:4], -WEIGHTS[:1], RANDOM.normal(size=(27, 128))]).astype(np.float32)


def run(graph, rows):
    return open_session(graph).run(None, {"states": np.array(rows)})


def test_no_two_products_can_saturate_sixteen_bits():
    """Only processors without VNNI would show it, so this looks at the factors."""
    model = onnx.load_from_string(vocabulary_graph(WEIGHTS))
    constants = {each.name: onnx.numpy_helper.to_array(each) for each in model.graph.initializer}
    (product,) = (node for node in model.graph.node if node.op_type == "MatMulIntegerToFloat")
    model.graph.output.add(name=product.input[0])
    codes, weights = run(model.SerializeToString(), ROWS)[-1], constants[product.input[1]]
    assert 2**14 < 2 * int(codes.max()) * np.abs(weights.astype(int)).max() < 2**15


def test_a_layer_is_nearly_as_exact_as_floating_point():
    (chances,) = run(vocabulary_graph(WEIGHTS), ROWS)
    assert np.abs(chances - log_softmax(ROWS @ WEIGHTS.T, axis=1)).max() < 0.01


def test_a_row_does_not_depend_on_the_others():
    graph = vocabulary_graph(WEIGHTS)
    np.testing.assert_allclose(run(graph, np.abs(ROWS[-1:]))[0][0], run(graph, [*ROWS, np.abs(ROWS[-1])])[0][-1])
