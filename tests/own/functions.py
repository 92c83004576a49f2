"""Tasks whose own function does what a test tells it to."""

import json
from datetime import datetime

from sokhan.language.acts import Hypothesis, Prompt
from sokhan.language.understanding import Understander
from sokhan.task.loading import load_task

NOW = datetime.fromisoformat("2027-03-01T04:00+00:00")
PUPPET = """
import pathlib
pathlib.Path(__file__).with_name("loaded").touch()
def understand(sentence, context):
    understand.seen.append((sentence, context))
    return understand.does(sentence, context)
understand.seen, understand.does = [], lambda sentence, context: None
"""
OWN = {"function": "own.py:understand", "timeout": 60}


def inform(slot, value, **more):
    return {"act": "inform", "slot": slot, "value": value, **more}


def write(folder, source=PUPPET, **keys):
    (folder / "own.py").write_text(source)
    (file := folder / "task.yaml").write_text(
        json.dumps({"name": "own", "timezone": "UTC", "understanding": OWN} | keys)
    )
    return file


def puppet_of(understander, functions=None):
    functions = functions or understander.own.runner.functions
    return functions.load(understander.grammar.task.understanding.function)


class Reader:
    """One sentence at a time, outside any call."""

    def __init__(self, folder, **keys):
        self.understander = Understander(load_task(write(folder, **keys)))
        self.puppet = puppet_of(self.understander)

    def read(self, text, returned, prompt=None, confidence=1.0):
        self.puppet.does = lambda sentence, context: returned
        return self.understander.understand([Hypothesis(text, confidence)], prompt or Prompt("ask"), NOW)
