"""Let the operator find calls, see where they fail, take hand-offs, and read what was changed."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("calls", sa.Column("terms", sa.Text()))
    op.add_column("calls", sa.Column("changed", sa.Double()))
    op.execute("UPDATE calls SET changed = ended")
    op.create_index("ix_calls_changed", "calls", ["changed"])
    op.add_column("rulings", sa.Column("figures", _JSON))
    op.add_column("settings", sa.Column("attended_until", sa.Double(), nullable=False, server_default="0"))
    op.create_table(
        "questions",
        _call(),
        sa.Column("task_name", sa.Text(), primary_key=True),
        sa.Column("question", sa.Text(), primary_key=True),
        sa.Column("started", sa.Double(), nullable=False),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("repeated", "left", "person")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "hand_offs",
        _call(),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("updated", sa.Double(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("request", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False, index=True),
        sa.Column("number", sa.Text()),
        sa.Column("due", sa.Double(), index=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
    )
    op.create_table(
        "messages",
        _call(),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("call", sa.Text(), index=True),
        sa.Column("about", _JSON, nullable=False),
        sqlite_autoincrement=True,
    )


def _call() -> sa.Column:
    return sa.Column("call", sa.Text(), sa.ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True)
