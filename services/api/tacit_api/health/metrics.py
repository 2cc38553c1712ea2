"""The whole deployment's metrics. They name no user and no project."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from typing import get_args

from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from tacit_api.health.traffic import BOUNDS
from tacit_engine.jobs import Queue
from tacit_store import workers
from tacit_store.blobs import size_of
from tacit_store.clock import Now
from tacit_store.settings import Settings
from tacit_store.tables.jobs import Job, JobState
from tacit_store.tables.traffic import RequestCount
from tacit_store.upkeep import named_blobs


@dataclass(frozen=True)
class Metrics:
    db: Session
    settings: Settings

    def collect(self) -> Iterator[Metric]:
        yield self._requests()
        yield from self._jobs()
        alive = self.db.scalars(workers.alive(self.settings)).all()
        serving = GaugeMetricFamily("tacit_workers", "Workers that are alive.", labels=["queue"])
        for queue in get_args(Queue):
            serving.add_metric([queue], sum(queue in worker.queues for worker in alive))
        yield serving
        size = sum(map(size_of, named_blobs(self.db)))
        yield GaugeMetricFamily("tacit_blob_bytes", "Size of the blobs that are in use.", size)

    def _requests(self) -> Metric:
        family = HistogramMetricFamily(
            "tacit_request_seconds", "Time until a response starts.", labels=["route", "status"]
        )
        series = defaultdict(list)
        for row in self.db.scalars(select(RequestCount)):
            series[row.route, str(row.status)].append(row)
        for labels, rows in sorted(series.items()):
            counts = {row.bucket: row.requests for row in rows}
            totals = accumulate(counts.get(bucket, 0) for bucket in range(len(BOUNDS)))
            buckets = list(zip(map(floatToGoString, BOUNDS), totals, strict=True))
            family.add_metric(labels, buckets, sum(row.seconds for row in rows))
        return family

    def _jobs(self) -> Iterator[Metric]:
        jobs = GaugeMetricFamily("tacit_jobs", "Jobs on record.", labels=["queue", "state"])
        waits = GaugeMetricFamily(
            "tacit_queue_wait_seconds", "Age of the oldest queued job.", labels=["queue"]
        )
        tally = select(Job.queue, Job.state, func.count(), Now() - func.min(Job.created_at))
        rows = self.db.execute(tally.group_by(Job.queue, Job.state))
        found = {(queue, state): (count, age) for queue, state, count, age in rows}
        for queue, state in product(get_args(Queue), get_args(JobState)):
            count, age = found.get((queue, state), (0, 0))
            jobs.add_metric([queue, state], count)
            if state == "queued":
                waits.add_metric([queue], age)
        yield from (jobs, waits)
