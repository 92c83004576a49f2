"""Try new policies beside the best so far, keep verdicts apart from their episodes, and prune old versions."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("policies", sa.Column("pruned", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("policy", sa.Integer()))
    op.add_column("lessons", sa.Column("typed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("unjudged", sa.Double()))
    op.add_column("lessons", sa.Column("verdict", sa.JSON(none_as_null=True)))
    op.add_column("lessons", sa.Column("doubted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("amends", sa.Integer()))
    op.create_table(
        "standings",
        sa.Column("lineage", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("best", sa.Integer(), sa.ForeignKey("policies.version"), nullable=False),
        sa.Column("trial", sa.Integer(), sa.ForeignKey("policies.version")),
        sa.Column("tried", sa.Integer(), sa.ForeignKey("policies.version")),
        sa.Column("share", sa.Double(), nullable=False),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("displaced", "doubting")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("since", "proposed", "watched", "position")),
    )
    op.create_table(
        "rulings",
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("lineage", sa.Integer(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text()),
    )
    # Until now the newest version took every call.
    op.execute(
        """INSERT INTO standings (lineage, best, share, displaced, doubting, since, proposed, watched, position)
        SELECT lineage, version, 0, false, false, position, position, position, position FROM policies
        WHERE version IN (SELECT max(version) FROM policies GROUP BY lineage)"""
    )
