"""The action relation as a picture."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

MAX_NUMBERED = 30


def heat_map(relation: np.ndarray, sources: Sequence[str], targets: Sequence[str]) -> Figure:
    size = np.clip([3.5 + 0.65 * len(targets), 2.4 + 0.5 * len(sources)], 3, 30)
    figure = Figure(figsize=tuple(size), layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(relation, vmin=0, vmax=1, cmap="Blues", aspect="auto")
    # Names are the user's, and a dollar sign in one is not mathematics.
    axes.set_xticks(range(len(targets)), targets, rotation=40, ha="right", rotation_mode="anchor", parse_math=False)
    axes.set_yticks(range(len(sources)), sources, parse_math=False)
    axes.set(xlabel="New action", ylabel="Source action")
    for (row, column), share in np.ndenumerate(relation):
        if share >= 0.005 and max(relation.shape) <= MAX_NUMBERED:
            axes.text(column, row, f"{share:.2f}", ha="center", va="center", color="white" if share > 0.6 else "black")
    figure.colorbar(image, label="P(new | source)")
    return figure
