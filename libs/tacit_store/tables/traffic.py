"""Counts of requests, which all API processes add to."""

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from tacit_store.tables.base import Base


class RequestCount(Base):
    __tablename__ = "request_counts"

    route: Mapped[str] = mapped_column(primary_key=True)
    status: Mapped[int] = mapped_column(primary_key=True)
    bucket: Mapped[int] = mapped_column(primary_key=True)
    """The position of the first of the histogram's bounds that their duration is within."""
    requests: Mapped[int] = mapped_column(BigInteger)
    seconds: Mapped[float]
