from tacit_api.corpora.schemas import CorpusOut
from tacit_api.dependencies import Caller
from tacit_api.jobs.schemas import AnyJob
from tacit_api.jobs.service import submit
from tacit_api.problems import conflict
from tacit_api.uploads.schemas import FromUploads
from tacit_api.uploads.service import keep, staged
from tacit_engine.words.jobs import ReadCorpusParams
from tacit_engine.words.params import CorpusOptions
from tacit_store import experiments, queue
from tacit_store.tables.datasets import Corpus
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Project


def add_corpus(me: Caller, project_id: str, wanted: FromUploads) -> Corpus:
    files = staged(me, me.find(Project, project_id, "editor").id, wanted.uploads)
    name = wanted.name or files[0].name
    corpus = Corpus(project_id=project_id, name=name, source_blob=files[0].blob)
    me.db.add(corpus)
    me.db.flush()
    keep(me, files, dataset_id=corpus.id)
    return corpus


def read(me: Caller, corpus: Corpus, options: CorpusOptions) -> None:
    params = ReadCorpusParams(corpus_id=corpus.id, options=options)
    # Of two editors' readings, the later request counts, whichever would end first.
    queue.cancel(me.db, Job.dataset_id == corpus.id, Job.kind == params.kind)
    # Only the example has an experiment before it has been read.
    if waiting := _experiment_on(me, corpus):
        experiments.submit(me.db, waiting, me.user_id, params.order_in(waiting.id))
    else:
        submit(me, corpus, params)


def read_again(me: Caller, corpus: Corpus, options: CorpusOptions) -> None:
    if corpus.data_blob and _experiment_on(me, corpus):
        raise conflict(
            "This corpus has an experiment, so it cannot change. Upload it again to read it "
            "another way."
        )
    corpus.data_blob = corpus.vocabulary_blob = corpus.documents_blob = None
    corpus.n_rows = corpus.profile = None
    read(me, corpus, options)


def describe(me: Caller, corpus: Corpus) -> CorpusOut:
    readings = me.select(Job).filter_by(dataset_id=corpus.id, kind=ReadCorpusParams.kind)
    latest = me.db.scalar(readings.order_by(Job.created_at.desc()).limit(1))
    me.db.refresh(corpus)  # After the job, so that a job that has succeeded has its profile.
    described = CorpusOut.model_validate(corpus)
    if latest and described.n_documents is None:
        described.reading, described.profile = AnyJob.model_validate(latest), None
    return described


def require_read(corpus: Corpus) -> Corpus:
    if corpus.data_blob is None:
        raise conflict(f"“{corpus.name}” has not been read yet. Wait for its job to succeed.")
    return corpus


def _experiment_on(me: Caller, corpus: Corpus) -> Experiment | None:
    return me.db.scalar(me.select(Experiment).filter_by(dataset_id=corpus.id).limit(1))
