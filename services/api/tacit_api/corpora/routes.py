from fastapi import APIRouter

from tacit_api.corpora import service
from tacit_api.corpora.schemas import CorpusOut, CorpusSummary, NewCorpus
from tacit_api.dependencies import Me
from tacit_api.schemas import Id, Naming
from tacit_engine.words.params import CorpusOptions
from tacit_store.tables.datasets import Corpus
from tacit_store.tables.people import Project

router = APIRouter(tags=["corpora"])


@router.post("/projects/{project_id}/corpora", status_code=202)
def create_corpus(project_id: Id, body: NewCorpus, me: Me) -> CorpusOut:
    """Start reading staged files. The reply's `reading` is the job."""
    corpus = service.add_corpus(me, project_id, body)
    service.read(me, corpus, CorpusOptions(text=body.text, label=body.label, split=body.split))
    return service.describe(me, corpus)


@router.get("/projects/{project_id}/corpora")
def list_corpora(project_id: Id, me: Me) -> list[CorpusSummary]:
    """A project's corpora, newest first."""
    corpora = me.select(Corpus).filter_by(project_id=me.find(Project, project_id).id)
    found = me.db.scalars(corpora.order_by(Corpus.created_at.desc()))
    return [CorpusSummary.model_validate(corpus) for corpus in found]


@router.get("/corpora/{corpus_id}")
def get_corpus(corpus_id: Id, me: Me) -> CorpusOut:
    return service.describe(me, me.find(Corpus, corpus_id))


@router.patch("/corpora/{corpus_id}")
def rename_corpus(corpus_id: Id, body: Naming, me: Me) -> CorpusSummary:
    corpus = me.find(Corpus, corpus_id, "editor")
    corpus.name = body.name
    return CorpusSummary.model_validate(corpus)


@router.delete("/corpora/{corpus_id}", status_code=204)
def delete_corpus(corpus_id: Id, me: Me) -> None:
    """Delete a corpus with all its experiments."""
    me.db.delete(me.find(Corpus, corpus_id, "editor"))


@router.post("/corpora/{corpus_id}/readings", status_code=202)
def read_corpus_again(corpus_id: Id, options: CorpusOptions, me: Me) -> CorpusOut:
    """Read the same files with other columns. A corpus that has an experiment cannot change."""
    corpus = me.find(Corpus, corpus_id, "editor")
    service.read_again(me, corpus, options)
    return service.describe(me, corpus)
