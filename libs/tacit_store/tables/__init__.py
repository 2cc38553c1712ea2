"""The database's tables. They refer to each other by name, so all are loaded together."""

from tacit_store.tables import (  # noqa: F401
    datasets,
    experiments,
    findings,
    jobs,
    people,
    studies,
    traffic,
)
