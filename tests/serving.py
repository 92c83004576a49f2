"""Real `sokhan serve` processes, and fresh databases for them."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

START_SECONDS = 180  # a cold compile cache on a busy machine


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`with Server(task, data) as server:` serves at `server.url`, with `server.client` pointed there.

    It can be stopped or killed, and started again on the same port.
    """

    def __init__(self, task, data, *options, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [Path(sys.executable).with_name("sokhan"), "serve", task, "--data", data, *options]
        self.env = os.environ | (env or {})
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.process = None
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            print(self.output)  # which pytest shows when the test has failed
            self.client.close()
            self._log.close()

    @property
    def output(self):
        """All that it has printed, over every start."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def launch(self):
        """Start without waiting."""
        command = [*map(str, self.command), "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=self.env, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log
        )
        return self

    def start(self):
        self.launch()
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if self.client.get("/healthz").status_code == 200:
                    return self
            time.sleep(0.05)
        raise RuntimeError(f"the server did not start (exit status {self.process.poll()}):\n{self.output}")

    def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def fresh_postgres():
    """The URL of a new database on the server that SOKHAN_TEST_POSTGRES names."""
    if not (server := os.environ.get("SOKHAN_TEST_POSTGRES")):
        if os.environ.get("CI"):
            pytest.fail("CI needs a PostgreSQL server's URL in SOKHAN_TEST_POSTGRES")
        pytest.skip("needs a PostgreSQL server's URL in SOKHAN_TEST_POSTGRES")
    import psycopg
    from sqlalchemy import make_url

    name = f"sokhan_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres():
    with fresh_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """A value for `--data`. A test that takes it runs once on each kind of database."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "data")
