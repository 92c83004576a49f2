"""Keep the words that a line learns from its callers with its policy versions."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "vocabularies",
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("lineage", sa.Integer(), nullable=False),
        sa.Column("lessons", sa.JSON(none_as_null=True), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "unwanted",
        sa.Column("lineage", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("lesson", sa.Text(), primary_key=True),
    )
    op.add_column("policies", sa.Column("vocabulary", sa.Integer()))
    op.add_column("turns", sa.Column("recognised", sa.JSON(none_as_null=True)))
    op.add_column("settings", sa.Column("forgettings", sa.Integer(), nullable=False, server_default="0"))
