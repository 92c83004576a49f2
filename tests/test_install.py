"""The project as it is installed: its wheel, what it declares, and what it says when an extra is missing."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import PathDistribution, packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from serving import Server

from benchmarks.harness.servers import SOKHAN
from sokhan.errors import InputError, install_command, needs_extra

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PIP = [sys.executable, "-m", "pip", "install"]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    """Sokhan from the wheel. Its dependencies are this environment's."""
    folder = tmp_path_factory.mktemp("site")
    run(*PIP, "--no-deps", "--no-index", "--no-compile", "--target", folder, wheel, check=True)
    return folder


def test_the_wheel_has_every_file_of_the_package(wheel):
    files = [file for file in ROOT.glob("src/sokhan/**/*") if file.is_file() and "__pycache__" not in file.parts]
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if name.startswith("sokhan/")}
    assert packed == {file.relative_to(ROOT / "src").as_posix() for file in files}


def test_the_wheel_has_no_benchmark_script_and_names_no_data_beside_the_clone(wheel):
    with ZipFile(wheel) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, content in contents.items() if b"../shared" in content] == []
    assert {name.partition("/")[0] for name in contents} == {"sokhan", f"sokhan-{PROJECT['version']}.dist-info"}
    assert [name for name, content in contents.items() if b'if __name__ == "__main__"' in content] == []


def test_the_benchmark_needs_a_clone_and_finds_the_one_that_it_is_run_in(site, tmp_path):
    def benchmark(folder):
        return run(*SOKHAN, "benchmark", "--against", "absent", cwd=folder, env=os.environ | {"PYTHONPATH": str(site)})

    (tmp_path / "benchmarks/speed").mkdir(parents=True)  # some other project's
    outside, inside = benchmark(tmp_path), benchmark(ROOT)
    assert outside.returncode == 2 and "Clone the repository" in outside.stderr
    assert inside.returncode == 2 and "absent: there is no package sokhan" in inside.stderr


def test_the_wheel_serves_a_call_outside_the_checkout(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert run(sys.executable, "-c", "import sokhan; print(sokhan.__file__)").stdout.startswith(str(site))
    with Server("ticket", "data", "--learner", "rules") as server:
        assert "<html" in server.client.get("/").text and server.client.get("/static/main.js").is_success
        reply = server.client.post("/v1/calls", json={}).json()
        for text in ("from Tehran to Shiraz tomorrow, two seats", "yes"):
            turn = {"turn": reply["turn"], "text": text}
            reply = server.client.post(f"/v1/calls/{reply['call']}/turns", json=turn).json()
    assert (reply["outcome"], reply["result"]["destination"]) == ("completed", "Shiraz")


def test_the_wheels_coach_line_is_copied_with_a_real_desk_and_its_tests(site, tmp_path):
    desk = (ROOT / "src/sokhan/examples/coach/desk.py").read_bytes()
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "check": True}
    run(*SOKHAN, "init", "mine", "--from", "coach-fa", **options)
    for folder in (site / "sokhan/examples/coach-fa", tmp_path / "mine"):
        assert not (folder / "desk.py").is_symlink() and (folder / "desk.py").read_bytes() == desk
        assert (folder / "tests/booking.yaml").is_file()


def test_a_missing_extra_gives_a_command_for_this_checkout():
    with pytest.raises(InputError, match="needs the 'gym' extra, as absent") as refusal, needs_extra("gym", "this"):
        import absent  # noqa: F401
    assert shlex.split(str(refusal.value).partition("Install it with: ")[2]) == [*PIP, "-e", f"{ROOT}[gym]"]


def test_the_command_follows_how_sokhan_was_installed(site, wheel, tmp_path):
    record = Path(shutil.copytree(next(site.glob("*.dist-info")), tmp_path / "sokhan.dist-info"))

    def command(**source):
        if source:
            (record / "direct_url.json").write_text(json.dumps(source))
        return install_command("piper", PathDistribution(record))

    assert command() == [*PIP, f"{wheel}[piper]"]
    (clone := tmp_path / "my clone").mkdir()
    assert command(url=clone.as_uri(), dir_info={}) == [*PIP, f"{clone}[piper]"]
    git, url = {"vcs": "git", "commit_id": "abc123"}, "https://example.com/sokhan.git"
    assert command(url=url, vcs_info=git) == [*PIP, f"sokhan[piper] @ git+{url}@abc123"]
    local = f"sokhan[piper] @ git+file://localhost{tmp_path}@abc123"
    assert command(url=tmp_path.as_uri(), vcs_info=git) == [*PIP, local]
    assert command(url="https://example.com/s.whl") == [*PIP, "sokhan[piper] @ https://example.com/s.whl"]

    extras = PROJECT["optional-dependencies"]
    packages = command(url=(tmp_path / "deleted.whl").as_uri())[len(PIP) :]
    assert set(map(name_of, packages)) == set(map(name_of, extras["piper"] + extras["speech"])) - {"sokhan"}
    (record / "direct_url.json").unlink()
    (record / "INSTALLER").write_text("uv")
    assert command() == ["uv", "pip", "install", "--python", sys.executable, *packages]


def name_of(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


def test_what_is_imported_is_what_is_declared():
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    providers = packages_distributions()
    outside = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"sokhan", "benchmarks"}
    imported = {name_of(providers.get(module, [module])[0]) for module in outside}
    lists = PROJECT["optional-dependencies"] | {"dev": [], "": PROJECT["dependencies"]}
    declared = {name_of(requirement) for each in lists.values() for requirement in each} - {"sokhan"}
    version_set_by_another = {"ctranslate2", "pydantic-core", "stable-baselines3", "torch"}
    used_without_import = {"httptools", "psycopg", "tzdata", "uvloop", "wordfreq"}
    assert (imported - declared, declared - imported) == (version_set_by_another, used_without_import)
    table = (ROOT / "docs/licences.md").read_text("utf-8").lower()
    assert [name for name in declared if f"`{name}`" not in table] == []


def test_onnx_runtimes_telemetry_is_off_before_it_can_be_imported(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    program = "import os, sys; sys.modules['onnxruntime'] = None; import sokhan.speech; print(os.getenv(sys.argv[1]))"
    assert run(sys.executable, "-c", program, "ORT_DISABLE_TELEMETRY").stdout.strip() == "1"


NEEDS = """
import pytest
def test_data(shared): pass
@pytest.mark.espeak
def test_voice(): assert False
def test_fault(): assert False, "espeak-ng"
"""


@pytest.fixture
def clone(tmp_path):
    """Runs pytest where there is no public data, and no program on the PATH."""
    (tests := tmp_path / "clone/tests").mkdir(parents=True)
    shutil.copy(ROOT / "tests/conftest.py", tests)
    (tests / "serving.py").touch()
    (tests / "test_module.py").write_text("import pytest; pytest.importorskip('absent')")
    (tests / "test_needs.py").write_text(NEEDS)

    def run_tests(ci, *arguments):
        environment = os.environ | {
            "CI": ci,
            "PATH": str(tmp_path),
            "PYTEST_ADDOPTS": "--continue-on-collection-errors",
        }
        return run(sys.executable, "-m", "pytest", "-ra", *arguments, cwd=tests, env=environment)

    return run_tests


@pytest.mark.parametrize(("ci", "summary"), [("", "1 failed, 3 skipped"), ("true", "1 failed, 1 skipped, 2 errors")])
def test_what_is_missing_skips_a_marked_test_except_in_ci(clone, ci, summary):
    said = clone(ci).stdout
    assert summary in said and "needs espeak-ng" in said and "FAILED test_needs.py::test_fault" in said


def test_ci_passes_without_the_public_data_and_names_what_it_left_out(clone):
    done = clone("true", "--numprocesses", "1", "test_needs.py::test_data")
    assert done.returncode == 0
    assert re.search(r"1 not run, as there is no public data.*\ntest_needs.py::test_data\n", done.stdout)
