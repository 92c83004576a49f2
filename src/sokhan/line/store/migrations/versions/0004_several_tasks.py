"""Let a line have several tasks, each with its own policies, and a call several submissions. Count guesses."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("tasks", sa.Column("lineages", _JSON))
    op.add_column("calls", sa.Column("policies", _JSON))
    for table in ("policies", "lessons", "sales"):
        op.add_column(table, sa.Column("lineage", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_policies_lineage_version", "policies", ["lineage", "version"])
    op.create_index("ix_lessons_lineage_position", "lessons", ["lineage", "position"])
    # Until now a database held one task, whose name could not change.
    body = op.get_bind().scalar(sa.text("SELECT body FROM tasks WHERE version = 1"))
    name = json.loads(body)["name"] if body else ""
    _submissions(name)
    _lessons()
    _conflicts(name)
    _pins()
    _guesses()


def _submissions(name: str) -> None:
    op.add_column("submissions", sa.Column("task_name", sa.Text(), nullable=False, server_default=""))
    op.add_column("submissions", sa.Column("earlier", _JSON))
    op.add_column("submissions", sa.Column("withheld", _JSON))
    op.add_column("submissions", sa.Column("verdict", sa.Boolean()))
    verdict = "(SELECT verdict FROM calls WHERE calls.id = submissions.call AND submissions.status = 'accepted')"
    op.execute(sa.text(f"UPDATE submissions SET task_name = :name, verdict = {verdict}").bindparams(name=name))


def _lessons() -> None:
    op.add_column("lessons", sa.Column("submission", sa.Integer()))
    op.add_column("lessons", sa.Column("turns", sa.Integer()))
    op.add_column("lessons", sa.Column("score", sa.Double()))
    op.execute(
        """UPDATE lessons SET
        submission = (SELECT max(number) FROM submissions s WHERE s.call = lessons.call AND s.status = 'accepted'),
        turns = (SELECT turns FROM calls WHERE calls.id = lessons.call),
        score = (SELECT score FROM calls WHERE calls.id = lessons.call)"""
    )


def _conflicts(name: str) -> None:
    """Its key changes, which SQLite cannot do in place."""
    rows = op.get_bind().execute(sa.text("SELECT * FROM conflicts")).mappings().all()
    op.drop_table("conflicts")
    conflicts = op.create_table(
        "conflicts",
        sa.Column("call", sa.Text(), sa.ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("task_name", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
    )
    op.bulk_insert(conflicts, [{**row, "number": 0, "task_name": name} for row in rows])


def _pins() -> None:
    op.create_table(
        "pins",
        sa.Column("lineage", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer(), sa.ForeignKey("policies.version"), nullable=False),
    )
    op.execute("INSERT INTO pins (lineage, version) SELECT 0, pinned FROM settings WHERE pinned IS NOT NULL")
    with op.batch_alter_table("settings") as settings:
        settings.drop_column("pinned")


def _guesses() -> None:
    op.add_column("settings", sa.Column("guess_key", sa.Text()))
    op.create_table(
        "guesses",
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("caller", sa.Text(), nullable=False, index=True),
        sa.Column("created", sa.Double(), nullable=False, index=True),
        sqlite_autoincrement=True,
    )
