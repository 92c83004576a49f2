"""One call's tree of small arrays as a single vector. Each array that crosses to or from compiled code costs time."""

from typing import Any, Generic

import jax
import numpy as np

from sokhan.dialogue.axes import Tree


class Packer(Generic[Tree]):
    """Works alike on NumPy's arrays and on JAX's."""

    def __init__(self, example: Tree) -> None:
        leaves, self._structure = jax.tree.flatten(example)
        ends = np.cumsum([leaf.size for leaf in leaves]).tolist()
        self._places = [
            (slice(end - leaf.size, end), leaf.shape, leaf.dtype) for end, leaf in zip(ends, leaves, strict=True)
        ]

    def pack(self, tree: Tree) -> Any:
        leaves = jax.tree.leaves(tree)
        words = [(leaf.astype(np.int32) if leaf.dtype == bool else leaf.view(np.int32)).ravel() for leaf in leaves]
        return words[0].__array_namespace__().concat(words)

    def unpack(self, words: Any) -> Tree:
        return jax.tree.unflatten(
            self._structure,
            [
                (words[place] != 0 if dtype == np.bool_ else words[place].view(dtype)).reshape(shape)
                for place, shape, dtype in self._places
            ],
        )
