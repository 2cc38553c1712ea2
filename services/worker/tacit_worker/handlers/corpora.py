from pathlib import Path

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from tacit_engine.progress import portion
from tacit_engine.words import reading
from tacit_engine.words.jobs import ReadCorpusParams
from tacit_store.tables.datasets import Corpus, Upload
from tacit_worker.work import LeasedWork, Outcome


def read_corpus(params: ReadCorpusParams, work: LeasedWork) -> Outcome:
    files = uploaded(work, Upload.dataset_id == params.corpus_id)
    corpus, profile = reading.read_corpus(files, params.options, portion(work.progress, 0, 0.95))
    work.progress(0.95, "Storing the tokens")
    columns = {
        "data_blob": work.blobs.put_table(corpus.token_table),
        "vocabulary_blob": work.blobs.put_table(corpus.vocabulary.table),
        "documents_blob": work.blobs.put_table(corpus.documents),
        "n_rows": len(corpus.documents),
        "profile": profile.model_dump(mode="json"),
    }

    def save(db: Session) -> None:
        db.execute(update(Corpus).filter_by(id=params.corpus_id).values(columns))

    return Outcome(save=save)


def uploaded(work: LeasedWork, which: ColumnElement[bool]) -> list[tuple[str, Path]]:
    """Files as the engine's readers take them."""
    with work.store.transaction() as db:
        uploads = db.scalars(select(Upload).where(which).order_by(Upload.position)).all()
    return [(upload.name, work.blobs.path(upload.blob)) for upload in uploads]
