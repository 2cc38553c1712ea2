from dataclasses import replace

import numpy as np

from tacit_engine.export import export_tables
from tacit_engine.jobs import ExportParams
from tacit_engine.progress import portion
from tacit_engine.spreadsheet import write_csv
from tacit_worker.work import Outcome, Work


def export(params: ExportParams, work: Work) -> Outcome:
    points = work.blobs.table(params.points)
    vectors = np.empty((points.num_rows, 0), np.float32)
    if params.embedding:
        from tacit_worker.handlers.pictures import embedding  # Only this needs torch.

        vectors = embedding(params.view, replace(work, progress=portion(work.progress, 0, 0.3)))
    tables = export_tables(
        work.blobs.table(params.view.table),
        params.view.tree,
        points,
        vectors,
        params.rows.rows() if params.rows else None,
        portion(work.progress, 0.3, 1),
    )
    with work.blobs.draft() as draft:
        write_csv(tables, draft)
        return Outcome(blob=work.blobs.put(draft))
