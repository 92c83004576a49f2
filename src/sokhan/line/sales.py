"""With no backend, the line's own bookings are all that stands between two callers and the last seat."""

import threading
from collections.abc import Iterable
from datetime import date

from sqlalchemy import Connection, bindparam, func, insert, select

from sokhan.call.call import Call
from sokhan.call.frame import Submit
from sokhan.call.manager import CompiledTask
from sokhan.call.table.stock import Sale
from sokhan.line.store.database import Database
from sokhan.line.store.schema import sales

_SELLING = 0x5A1E5  # any number that all servers agree on
_ADD = insert(sales).returning(sales.c.number)
_NEWER = (
    select(*sales.c[Sale._fields])
    .where(sales.c.lineage.in_(bindparam("sellers", expanding=True)))
    .where(sales.c.number > bindparam("after"), sales.c.day.is_(None) | (sales.c.day >= bindparam("today")))
    .order_by(sales.c.number)
)


class Sales:
    """They are stored one at a time, so a server that has read up to a number has read all before it.

    `sellers` are the lineages of the tasks that share one table.
    """

    def __init__(self, db: Database, sellers: Iterable[int]) -> None:
        self._db, self._sellers, self._lock = db, list(sellers), threading.Lock()
        self.made: list[Sale] = []
        self._own: int | None = None  # the latest that this server stored; None until it has read any

    def counting(self, script: CompiledTask) -> CompiledTask:
        """The script, with its offers heeding these sales unless a backend keeps the count."""
        if (catalogue := script.catalogue) and catalogue.task.stocks and not catalogue.task.backend:
            catalogue.sales = self
        return script

    def refresh(self, today: date) -> None:
        """Read what other servers have sold. SQLite has no others."""
        if self._db.is_sqlite and self._own is not None and self._own <= self._latest:
            return
        with self._db.read() as connection:
            newer = self._newer(connection, today)
        with self._lock:
            self.made += [sale for sale in newer if sale.number > self._latest]
            self._own = self._own or 0

    def take(self, connection: Connection, call: Call, lineage: int) -> bool:
        """Count an agreed booking in the transaction that stores it. False if too little is left."""
        catalogue = call.operator.script.catalogue
        if not (catalogue and catalogue.task.stocks and isinstance(call.next, Submit) and call.row):
            return True
        if not self._db.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_SELLING)))
        newer = self._newer(connection, catalogue.local(call.now).date())  # not kept: some may yet be undone
        stock, amounts = catalogue.stock(call.now), call.next.needs
        stock.count(self.made)  # also where the call began with a backend, and so has not heeded them
        if (number := stock.index.number(call.row)) is None or not stock.covers(number, amounts, newer):
            return False
        private = [name for name, slot in catalogue.task.searched.items() if slot.private]
        cells = {name: cell for name, cell in call.row.items() if name not in (*amounts, *private)}
        sale = {
            "lineage": lineage,
            "day": stock.day_of(number),
            "cells": cells,
            "amounts": amounts,
            "other_times": stock.other_times(number),
        }
        stored = connection.execute(_ADD, sale).scalar_one()
        with self._lock:
            self._own = stored
        return True

    @property
    def _latest(self) -> int:
        return self.made[-1].number if self.made else 0

    def _newer(self, connection: Connection, today: date) -> list[Sale]:
        since = {"sellers": self._sellers, "after": self._latest, "today": today.isoformat()}
        return [Sale(*row) for row in connection.execute(_NEWER, since)]
