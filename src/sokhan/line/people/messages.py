"""What a visitor and an operator write to each other once a chat has gone to the desk."""

import time
from typing import Any, Literal

from sqlalchemy import Connection, insert, select, update

from sokhan.files.text import storable
from sokhan.line import call_store
from sokhan.line.call_store import OutOfTurn
from sokhan.line.people.hand_offs import IN_A_CHAT, find
from sokhan.line.store.database import Database
from sokhan.line.store.schema import hand_offs, messages

MOST_MESSAGES = 500
Sender = Literal["visitor", "operator"]


def of_chat(connection: Connection, call_id: str) -> list[dict[str, Any]]:
    query = select(*messages.c["key", "created", "sender", "text"]).where(messages.c.call == call_id)
    return [row._asdict() for row in connection.execute(query.order_by(messages.c.created, messages.c.key))]


def send(db: Database, call_id: str, sender: Sender, key: str, text: str) -> None:
    """The same `key` again changes nothing. A visitor may write while waiting, and an operator once it is taken."""
    with db.write() as connection:
        call_store.call_row(connection, call_id, held=True)
        keys, hand_off = [each["key"] for each in of_chat(connection, call_id)], find(connection, call_id)
        if key in keys:
            return
        if not hand_off or hand_off.status not in (IN_A_CHAT if sender == "visitor" else ["taken"]):
            raise OutOfTurn("the chat is not with an operator")
        if len(keys) >= MOST_MESSAGES:
            raise OutOfTurn(f"a chat may have {MOST_MESSAGES} messages")
        row = {"call": call_id, "key": key, "created": time.time(), "sender": sender, "text": storable(text)}
        connection.execute(insert(messages), row)
        going_on = update(hand_offs).where(hand_offs.c.call == call_id, hand_offs.c.status == "taken")
        connection.execute(going_on.values(updated=row["created"]))
