from tacit_engine.jobs import IngestParams
from tacit_engine.progress import portion
from tacit_engine.tables.profile import profile_table
from tacit_engine.tables.reading import read_table
from tacit_worker.work import Outcome, Work


def ingest(params: IngestParams, work: Work) -> Outcome:
    source = work.blobs.path(params.source)
    table, understood = read_table(source, params.options, portion(work.progress, 0, 0.7))
    work.progress(0.7, "Describing the columns")
    columns = [column.model_dump(mode="json") for column in profile_table(table)]
    work.progress(0.9, "Storing the table")
    return Outcome(
        dataset={
            "data_blob": work.blobs.put_table(table),
            "n_rows": table.num_rows,
            "n_columns": table.num_columns,
            "profile": {
                "columns": columns,
                "options": params.options.model_dump(mode="json"),
                "understood": understood.model_dump(mode="json"),
            },
        }
    )
