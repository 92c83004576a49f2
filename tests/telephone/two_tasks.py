"""A line that books and cancels. Run as a program, this is `sokhan`, with tones for speech."""

import json

from line.ringing import SLOTS

BOOK = {
    "description": "Book a trip",
    "examples": ["from [Tehran](origin) to [Shiraz](destination)", "book it"],
    "slots": SLOTS,
    "read_back": "From {origin} to {destination}. Shall I book that?",
}
CANCEL = {
    "description": "Cancel a booking",
    "examples": ["cancel my ticket"],
    "slots": {"reference": {"kind": "digits", "length": 4, "ask": "Which reference?"}},
    "read_back": "Number {reference}. Shall I cancel it?",
}


def write_line(folder, book=None, cancel=None, **keys):
    tasks = {"book": BOOK | (book or {}), "cancel": CANCEL | (cancel or {})}
    (folder / "task.yaml").write_text(json.dumps({"name": "coach", "timezone": "UTC", "tasks": tasks} | keys))
    return folder / "task.yaml"


if __name__ == "__main__":
    from telephone.stand_ins import tone_kit

    from sokhan.cli.main import main
    from sokhan.line.audio.workers import Kit

    Kit.load = lambda script, model=None: tone_kit(0.004)(script)
    main()
