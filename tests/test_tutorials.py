"""The tutorials' commands, taken from the pages and run in one shell."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from zoneinfo import ZoneInfo

import httpx
import pytest

from benchmarks.harness.servers import SOKHAN, free_port
from benchmarks.harness.telephone_clients import ring_asterisk
from sokhan.speech.tts.caller import SyntheticCaller, Utterance
from sokhan.task.loading import load_task

DOCS = Path(__file__).parents[1] / "docs"
FINISHED = "the block has finished"
PATIENCE = 600


@contextmanager
def following(page, folder, swaps=None):
    """Gives an iterator that runs the page's next block, and yields what it printed."""
    text = (DOCS / page).read_text("utf-8")
    if swaps:
        text = re.sub("|".join(swaps), lambda found: str(swaps[found[0]]), text)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}

    def run(block):
        print(f"{block}printf '\\n{FINISHED}\\n'", file=shell.stdin, flush=True)
        printed = ""
        for line in shell.stdout:
            if line.strip() == FINISHED:
                print(printed)  # which pytest shows when the test has failed
                return printed
            printed += line
        raise AssertionError(f"this failed:\n{block}\n{printed}")

    command = ["timeout", str(PATIENCE), "bash", "-e"]
    with subprocess.Popen(command, cwd=folder, env=env, start_new_session=True, **pipes) as shell:
        try:
            run("trap 'kill $(jobs -p) 2> /dev/null || true' EXIT\n")  # or a server would keep the output open
            yield (blocks := map(run, re.findall(r"(?s)```sh\n(.*?)```", text)))
            list(blocks)  # any that the test has no questions about
            shell.stdin.close()
            shell.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)


class HangsUp(Exception):
    pass


class Patient(SyntheticCaller):
    """Has one wish in clear words, whatever the day, as this is no test of accuracy."""

    def answer(self, reply):
        if reply["finished"]:
            raise HangsUp
        if not reply["task"]:
            return Utterance("بله، لطفاً." if reply["check"] else "نوبت می‌خواستم، دکتر عمومی، فردا.")
        wrong = [slot for slot, value in reply["check"].items() if value != self.goal[slot]]
        if not (slots := wrong or reply["ask"]):
            return Utterance("بله، لطفاً.")
        return Utterance("نه، " * bool(wrong) + ("ساعتِ هفت و نیم." if "time" in slots else "دکتر عمومی، فردا."))


async def ring(url, port, patient):
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as client:
        with suppress(HangsUp):
            await ring_asterisk(patient, client, port, "+989120000001", turns=14)


def free_tomorrow(url, doctor):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        call = client.post("/v1/calls", json={}).json()
        turn = {"turn": call["turn"], "text": f"دکتر {doctor} فردا چه ساعت‌هایی خالی دارید؟"}
        reply = client.post(f"/v1/calls/{call['call']}/turns", json=turn).json()
    return [act["value"] for act in reply["acts"] if act["act"] == "suggest"]


def turns(printed, task):
    return [int(count) for count in re.findall(rf"(?m)^(\d+) turns: {task} completed", printed)]


@pytest.mark.espeak
def test_a_clinic_line(tmp_path):
    port, audio_port = free_port(), free_port()
    url, swaps = f"http://127.0.0.1:{port}", {"8000": port, "8001": free_port(), "9092": f"{audio_port} --model base"}
    with following("tutorial-line.md", tmp_path, swaps) as blocks:
        assert "no mistakes" in next(blocks)
        assert "1 passed, 0 failed" in next(blocks)

        assert json.loads(next(blocks)) == {"ok": True}
        patient = Patient(load_task(tmp_path / "clinic").tasks["book"], 0, datetime.now(UTC), ["espeak:fa+m2"])
        patient.speak("1")  # loads its voice, which the line would not wait for
        tomorrow = (datetime.now(ZoneInfo("Asia/Tehran")).date() + timedelta(1)).isoformat()
        patient.goal = {"doctor": "عمومی", "date": tomorrow, "time": "19:30", "phone": "09120000001"}
        asyncio.run(ring(url, audio_port, patient))  # in place of the page's microphone
        assert [booking["result"] for booking in json.loads(next(blocks))["results"]] == [patient.goal]
        assert free_tomorrow(url, "عمومی") == ["09:00", "10:30", "16:00", "19:00"]

        untaught, taught = turns(next(blocks), "rebook"), turns(next(blocks), "rebook")
        assert (len(untaught), len(taught)) == (6, 3) and untaught[0] > median(taught)
        assert free_tomorrow(url, "پوست") == ["09:00", "10:30", "19:00", "19:30"]  # moved from 19:00 to 16:00
        changed = next(blocks)
        assert "cancel: Carried over what" in changed
        assert len(turns(changed, "cancel")) == 3 == median(turns(changed, "cancel"))
    assert "Traceback" not in (tmp_path / "line.log").read_text("utf-8")


def test_reusing_a_policy(tmp_path):
    with following("tutorial-reuse.md", tmp_path) as blocks:
        next(blocks)
        assert re.findall(r"Wrote \S+ (\d+) dialogues", next(blocks)) == ["60", "4", "28"]
        reused = next(blocks)
        heirs = re.findall(r"(?m)^\w* +(\w+) +\d+% +\d+$", reused)
        assert sorted(heirs) == ["ask_confirm", "ask_day", "ask_need", "close", "tell_booked", "tell_facts"]
        assert float(re.search(r"Accuracy ([\d.]+)%", reused)[1]) > 95
    rows = {(row["k"], row["method"]): row for row in json.loads((tmp_path / "report/rows.json").read_text())}
    assert len(rows) == 9 and (tmp_path / "report/errors.png").stat().st_size > 10_000
    default, clone, mine = (rows[4, name] for name in ("default", "clone", "mine.py:counting"))
    assert default["error"] < clone["error"] < mine["error"] < mine["commonest_error"]
    assert abs(mine["difference"] - (mine["error"] - clone["error"])) < 1e-9

    options = ["--source", "old.jsonl", "--target", "examples.jsonl", "-o", "none"]
    refusal = subprocess.run([*SOKHAN, "compare", "old.policy", *options], cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 2 and "leave none of its 4 to test" in refusal.stderr
