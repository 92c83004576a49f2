"""The tables as they stand today. A change here needs a migration; a test holds the two together.

Times are seconds since 1970 in UTC. A column called `task` is a version of the line's file, and a `lineage` is one of
the line's tasks through all its edits and names.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()
Json = JSON(none_as_null=True)

tasks = Table(
    "tasks",
    metadata,
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("created", Double, nullable=False),
    Column("body", Text, nullable=False),  # the task as JSON, with its files read in
    Column("lineages", Json),  # each of its tasks', by name. Null for a single task whose lineage is 0
)

policies = Table(
    "policies",
    metadata,
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("created", Double, nullable=False),
    Column("task", ForeignKey(tasks.c.version), nullable=False),
    Column("learner", Text, nullable=False),
    Column("calls", Integer, nullable=False),  # how many it has learned from
    Column("position", Integer, nullable=False),  # of the last episode that it has been through
    Column("root", Boolean, nullable=False),  # not derived from episodes, so a rebuild starts here
    Column("stale", Boolean, nullable=False),  # an episode that it learned from has since been revised
    Column("note", Text),  # what was done, if it was anything but learning
    Column("content", LargeBinary, nullable=False),  # a policy file, compressed with zlib
    Column("lineage", Integer, nullable=False, server_default="0"),
    Column("pruned", Boolean, nullable=False, server_default=false()),  # its content has been dropped
    Column("vocabulary", Integer),  # the words that go with it
    Index("ix_policies_lineage_version", "lineage", "version"),
)

vocabularies = Table(
    "vocabularies",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("lineage", Integer, nullable=False),
    Column("lessons", Json, nullable=False),  # the fields of each `Lesson`
    sqlite_autoincrement=True,
)

unwanted = Table(
    "unwanted",  # the lessons about words that the operator has removed
    metadata,
    Column("lineage", Integer, primary_key=True, autoincrement=False),
    Column("lesson", Text, primary_key=True),  # a hash
)

standings = Table(
    "standings",  # each task's best version and its trial. `trials/standings.py` explains the columns
    metadata,
    Column("lineage", Integer, primary_key=True, autoincrement=False),
    Column("best", ForeignKey(policies.c.version), nullable=False),
    Column("trial", ForeignKey(policies.c.version)),
    Column("tried", ForeignKey(policies.c.version)),
    Column("share", Double, nullable=False),
    *(Column(name, Boolean, nullable=False) for name in ("displaced", "doubting")),
    *(Column(name, Integer, nullable=False) for name in ("since", "proposed", "watched", "position")),
)

rulings = Table(
    "rulings",  # the latest trials, promotions, withdrawals and alarms
    metadata,
    Column("number", Integer, primary_key=True),
    Column("lineage", Integer, nullable=False),
    Column("created", Double, nullable=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("why", Text, nullable=False),
    Column("cause", Text),
    Column("figures", Json),  # of a promotion: the `rival` version, the `gain` and its `error`, and each side's calls
)

pins = Table(
    "pins",  # the versions that new calls get in place of the best
    metadata,
    Column("lineage", Integer, primary_key=True, autoincrement=False),
    Column("version", ForeignKey(policies.c.version), nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Text, primary_key=True),
    Column("started", Double, nullable=False, index=True),
    Column("task", ForeignKey(tasks.c.version), nullable=False),
    Column("policy", ForeignKey(policies.c.version)),  # null if it stays on the starting rules, for comparison
    Column("policies", Json),  # each task's version, by name, of which `policy` is the newest. Null if that is all
    Column("seed", Integer, nullable=False),
    Column("caller", Text),
    # The rest is set as it ends.
    Column("ended", Double),
    Column("outcome", Text),
    Column("turns", Integer),
    Column("score", Double),  # as far as the line can tell; null if an outage or a side request cut it short
    Column("verdict", Boolean),  # false if any of its results was wrong
    Column("kept", Text, nullable=False),  # "all", then "masked", then "nothing" once its transcript has gone
    Column("played_out", Boolean),  # whether a spoken call's last sentence was played; null if it is not spoken
    Column("masked_slots", Text),  # the private slots that have been masked in its replies
    Column("terms", Text),  # that find it. `terms.py` has their form
    Column("changed", Double, index=True),  # when its terms and questions went out of date, while they are
    Index("ix_calls_kept_ended", "kept", "ended"),
)

turns = Table(
    "turns",
    metadata,
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # of the reply; the greeting is 1
    Column("created", Double, nullable=False),
    Column("moves", Json),  # what led to the reply, for taking the call up again
    Column("reply", Json, nullable=False),
    Column("provisional", Boolean, nullable=False),  # a backend is being asked, and the reply is not yet final
    # The transcript, with private slots masked.
    Column("heard", Text),  # the top hypothesis, or the keys
    Column("confidence", Double),
    Column("acts", Json, nullable=False),  # [{"kind", "slot", "value", "confidence"}]; empty if not understood
    Column("said", Text, nullable=False),
    Column("asked", Json, nullable=False),  # the slots that the caller had been asked for
    Column("action", Text, nullable=False),  # such as "confirm origin"
    Column("probability", Double, nullable=False),
    Column("recognised", Json),  # each list's value as a recogniser gave it, before any lesson. Null if it was typed
    sqlite_with_rowid=False,
)

audio = Table(
    "audio",  # what callers said, only for a task with `speech.keep_audio`. It goes when its turn does
    metadata,
    Column("call", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # of the reply that it led to
    Column("wav", LargeBinary, nullable=False),
    ForeignKeyConstraint(["call", "number"], [turns.c.call, turns.c.number], ondelete="CASCADE"),
)

questions = Table(
    "questions",  # those that each ended call was asked, and how its caller fared. They outlast its transcript
    metadata,
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("task_name", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("started", Double, nullable=False),  # the call's
    *(Column(name, Boolean, nullable=False) for name in ("repeated", "left", "person")),
    sqlite_with_rowid=False,
)

hand_offs = Table(
    "hand_offs",  # the calls that have gone to a person. `people/hand_offs.py` explains `status`
    metadata,
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, nullable=False),  # whose reply has what was known
    Column("created", Double, nullable=False),
    Column("updated", Double, nullable=False),
    Column("reason", Text, nullable=False),
    Column("request", Text),  # the side request, if that is the reason
    Column("status", Text, nullable=False, index=True),
    Column("number", Text),  # to ring back
    Column("due", Double, index=True),  # when the task's `notify` is next to be told
    Column("attempts", Integer, nullable=False),
)

messages = Table(
    "messages",  # between a visitor and an operator
    metadata,
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),  # the sender's, so that one can be sent again
    Column("created", Double, nullable=False),
    Column("sender", Text, nullable=False),
    Column("text", Text, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("created", Double, nullable=False),
    Column("kind", Text, nullable=False),
    Column("call", Text, index=True),  # until it is erased
    Column("about", Json, nullable=False),
    sqlite_autoincrement=True,
)

submissions = Table(
    "submissions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("turn", Integer, nullable=False),
    Column("created", Double, nullable=False),
    Column("result", Json, nullable=False),
    Column("status", Text, nullable=False),  # "pending", "accepted" or "refused"
    Column("reference", Text),  # ours, until the backend gives its own
    Column("attempts", Integer, nullable=False),
    Column("due", Double, index=True),  # while pending: when a server may next try
    Column("problem", Text),  # why the last try brought no answer
    Column("in_flight_until", Double),  # while a server is trying it: when that try counts as lost
    Column("task_name", Text, nullable=False, server_default=""),  # as it was when the call began
    Column("earlier", Json),  # the results of the tasks that led to this one, by name
    Column("withheld", Json),  # the names in its result that the caller is not told
    Column("verdict", Boolean),
    sqlite_autoincrement=True,  # an erased call's number is never given again
)

conflicts = Table(
    "conflicts",  # a backend's late answers that go against how their submissions were settled
    metadata,
    Column("call", ForeignKey(calls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # the submission's, which may have gone
    Column("task_name", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("answer", Text, nullable=False),  # "accepted" or "refused"
    Column("reference", Text, nullable=False),
)

sales = Table(
    "sales",  # what a search with no backend has booked of its table's rows
    metadata,
    Column("number", Integer, primary_key=True),
    Column("day", Text),  # on which the row leaves, if it does
    Column("cells", Json, nullable=False),  # the row, less what is left of it
    Column("amounts", Json, nullable=False),  # by column
    Column("other_times", Json, nullable=False),  # at which its like then left, to know the row if its time is edited
    Column("lineage", Integer, nullable=False, server_default="0"),  # of the task that sold it
    sqlite_autoincrement=True,
)

lessons = Table(
    "lessons",  # the log of episodes, one a finished task
    metadata,
    Column("number", Integer, primary_key=True),
    Column("call", ForeignKey(calls.c.id, ondelete="SET NULL"), index=True),
    Column("task", ForeignKey(tasks.c.version), nullable=False),
    Column("position", Integer, unique=True),  # the order of learning, given by the learner
    Column("revised", Boolean, nullable=False, index=True),  # a verdict came that the learner has yet to see
    Column("episode", Json, nullable=False),  # ids and confidences only: no word or value that the caller said
    Column("lineage", Integer, nullable=False, server_default="0"),
    Column("submission", Integer),  # the number of its result, if it was completed
    Column("turns", Integer),
    Column("score", Double),
    Column("policy", Integer),  # the version that took it. Null for the starting rules
    Column("typed", Boolean, nullable=False, server_default=false()),  # no turn of its call came from a recogniser
    Column("unjudged", Double),  # its score before any verdict. Null if it has no part in trials
    Column("verdict", Json),  # for the learner. Until revision 0005 that was written into the episode
    Column("doubted", Boolean, nullable=False, server_default=false()),  # its verdict is not believed
    Column("amends", Integer),  # the position of an old episode that this repeats, with a late verdict
    Index("ix_lessons_lineage_position", "lineage", "position"),
)

guesses = Table(
    "guesses",  # wrong guesses at references, and those being checked
    metadata,
    Column("number", Integer, primary_key=True),
    Column("caller", Text, nullable=False, index=True),  # a keyed hash of the number
    Column("created", Double, nullable=False, index=True),
    sqlite_autoincrement=True,
)

settings = Table(
    "settings",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is one row
    Column("forgettings", Integer, nullable=False, server_default="0"),  # of lessons about words
    Column("teacher", Text, key="trainer"),  # the server that runs the learner, until its lease ends
    Column("lease_ends", Double, nullable=False),
    Column("last_reference", BigInteger, nullable=False, server_default="0"),  # as the moment that it stands for
    Column("attended_until", Double, nullable=False, server_default="0"),  # an operator is there to take chats
    Column("guess_key", Text),  # of the hashes in `guesses`, made when it is first needed
)
