"""The database's tables. They refer to each other by name, so all are loaded together."""

from tacit_store.tables import datasets, experiments, findings, jobs, people, studies  # noqa: F401
