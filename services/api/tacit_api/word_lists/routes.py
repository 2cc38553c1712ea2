from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.experiments.schemas import ExperimentSummary
from tacit_api.schemas import Id
from tacit_api.uploads.schemas import FromUpload
from tacit_api.word_lists import service
from tacit_api.word_lists.schemas import NewWordSet, WordSetOut
from tacit_store.tables.experiments import Experiment, WordSet

router = APIRouter(tags=["word lists"])


@router.post("/experiments/{experiment_id}/word-sets", status_code=201)
def add_word_set(experiment_id: Id, body: NewWordSet, me: Me) -> WordSetOut:
    """Make a staged similarity or analogy set a metric, and start measuring every model by it."""
    experiment = me.find(Experiment, experiment_id, "editor")
    return WordSetOut.model_validate(service.add_word_set(me, experiment, body))


@router.delete("/word-sets/{word_set_id}", status_code=204)
def delete_word_set(word_set_id: Id, me: Me) -> None:
    service.delete_word_set(me, me.find(WordSet, word_set_id, "editor"))


@router.put("/experiments/{experiment_id}/lexicon")
def upload_lexicon(experiment_id: Id, body: FromUpload, me: Me) -> ExperimentSummary:
    """Make a staged file the experiment's uploaded lexicon, and choose it."""
    experiment = me.find(Experiment, experiment_id, "editor")
    service.use_lexicon(me, experiment, body.upload)
    return ExperimentSummary.model_validate(experiment)
