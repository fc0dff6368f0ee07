"""Adds campaigns, and the channels that are linked to them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", KEY, nullable=False),
        sa.Column("gm_id", sa.BigInteger()),
        sa.Column("deleted_at", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["id"], ["spaces.id"], name=op.f("fk_campaigns_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaigns")),
        sa.UniqueConstraint("server_id", "name_key", name=op.f("uq_campaigns_server_id_name_key")),
    )
    op.create_index(op.f("ix_campaigns_gm_id"), "campaigns", ["gm_id"])
    op.create_table(
        "campaign_channels",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_campaign_channels_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("server_id", "channel_id", name=op.f("pk_campaign_channels")),
    )
    op.create_index(op.f("ix_campaign_channels_campaign_id"), "campaign_channels", ["campaign_id"])
