"""`import sokhan`: its names, its laziness, and that the commands use nothing else."""

import ast
import inspect
import pickle
import pkgutil
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from references import command_reference, library_reference

import sokhan
from sokhan import api

PACKAGE = Path(sokhan.__file__).parent
NAMES = [name for name in sokhan.__all__ if name != "__version__"]
EXTRAS = ["soundfile", "soxr", "websockets", "piper", "gymnasium", "ray", "psycopg"]


def run(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_name_resolves_and_is_documented():
    def undocumented(name):
        text = getattr(sokhan, name).__doc__
        return not text or text.startswith(f"{name}(")  # a dataclass's stand-in

    assert [name for name in NAMES if undocumented(name)] == []
    assert set(sokhan.__all__) <= set(dir(sokhan)) and sokhan.__version__ == version("sokhan")
    with pytest.raises(AttributeError, match="no attribute 'train'"):
        sokhan.train  # noqa: B018


def test_type_checkers_are_told_of_the_very_same_names():
    imports = [
        node for node in ast.parse((PACKAGE / "__init__.pyi").read_text()).body if isinstance(node, ast.ImportFrom)
    ]
    stubbed = {alias.asname: node.module for node in imports for alias in node.names if alias.asname}
    assert stubbed == {name: inspect.unwrap(getattr(sokhan, name)).__module__ for name in NAMES}


def test_importing_it_loads_nothing_else():
    program = "import importlib, sys, types; before = {*sys.modules}; import sokhan; print(*{*sys.modules} - before)"
    assert run(program).split() == ["sokhan"]


def test_every_name_is_there_without_any_extra():
    run(f"import sys; sys.modules.update(dict.fromkeys({EXTRAS})); from sokhan import *; assert callable(transcribe)")


def test_only_the_callable_packages_share_a_name_with_a_function():
    modules = {module.name for module in pkgutil.iter_modules([str(PACKAGE)])}
    assert (modules | {"examples"}) & set(NAMES) == set(sokhan._ALSO_PACKAGES)


@pytest.mark.parametrize(
    "imports",
    [
        "from sokhan import learn, reuse; import sokhan.learn.saving, sokhan.reuse.method",
        "import sokhan.learn.saving, sokhan.reuse.method; from sokhan import learn, reuse",
    ],
    ids=["functions first", "packages first"],
)
def test_learn_and_reuse_are_both_functions_and_packages(imports):
    checks = """
assert sokhan.learn.saving.save_policy and sokhan.reuse.method.Known
assert (learn, reuse) == (sokhan.learn, sokhan.reuse)
for attempt in (lambda: learn("ticket", 1, runs=0), lambda: reuse("any", output=".")):
    try:
        attempt()
    except sokhan.InputError as error:
        print(error)
"""
    assert re.fullmatch(r"learning takes at least one run.*\n\.: this is a folder.*\n", run(imports + checks))


def test_a_callable_package_passes_for_its_function():
    assert inspect.signature(sokhan.learn) == inspect.signature(api.learn)
    assert inspect.getdoc(sokhan.learn) == inspect.getdoc(api.learn)
    assert pickle.loads(pickle.dumps(sokhan.reuse)) is sokhan.reuse


def _used(tree):
    """The dotted names that a module imports, and those that it takes from `sokhan`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and re.fullmatch(r"sokhan(\.\w+)+", dotted := ast.unparse(node)):
            yield dotted


def _beyond_the_facade(source):
    process_settings = {"sokhan.OWN_PROCESS", "sokhan.threads.use_one_thread"}
    allowed = {f"sokhan.{name}" for name in sokhan.__all__} | process_settings
    used = (name for name in _used(ast.parse(source)) if name.startswith("sokhan."))
    return sorted(name for name in used if name not in allowed and not name.startswith("sokhan.cli."))


def test_the_commands_use_only_the_public_library():
    commands = [file for file in (PACKAGE / "cli").glob("*.py") if file.name != "benchmark.py"]  # it runs benchmarks/
    assert len(commands) > 15
    assert {file.name: found for file in commands if (found := _beyond_the_facade(file.read_text("utf-8")))} == {}


def test_a_command_that_went_further_would_be_noticed():
    source = "def command():\n    from sokhan import api\n    sokhan.learn.saving\n    sokhan.learn()"
    assert _beyond_the_facade(source) == ["sokhan.api", "sokhan.learn.saving"]


def test_the_references_cover_every_name_and_command():
    library, commands = library_reference(), command_reference()
    assert re.findall(r"(?m)^### `(\w+)`", library) == NAMES
    assert "ring(task: TaskLike, policy: PolicyLike | None = None" in library
    assert "\n## sokhan serve\n" in commands and "\n### sokhan reproduce logs\n" in commands
    assert "| `--max-open-calls" in commands
