"""The call database: SQLite by default, PostgreSQL for several servers."""
