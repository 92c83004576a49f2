import re
from base64 import b64decode
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_notebook_runs_from_import_to_plot_on_the_public_names(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "docs/reuse.ipynb", 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not re.search(r"from sokhan|import sokhan\.", "".join(cell.source for cell in code))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    printed = "".join(output.get("text", "") for cell in code for output in cell.outputs)
    assert int(re.search(r"four examples: (\d+)%", printed)[1]) > 90
    picture = b64decode(code[-1].outputs[-1].data["image/png"])
    assert picture.startswith(b"\x89PNG") and len(picture) > 10_000
