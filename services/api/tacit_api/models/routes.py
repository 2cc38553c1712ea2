from fastapi import APIRouter
from fastapi.responses import FileResponse

from tacit_api.dependencies import Me
from tacit_api.experiments import access, state
from tacit_api.jobs.schemas import AnyJob
from tacit_api.jobs.service import find_job, result_blob
from tacit_api.models import service
from tacit_api.models.schemas import (
    EvaluationJob,
    ModelEdit,
    ModelOut,
    NewModel,
    NewVectorExport,
)
from tacit_api.schemas import Id, Reply
from tacit_api.uploads.schemas import FromUploads
from tacit_engine.sweeps.declarations import HyperparameterInfo, describe_hyperparameters
from tacit_engine.words.jobs import EvaluateParams, ExportVectorsParams
from tacit_engine.words.params import SUFFIXES
from tacit_store import experiments
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.people import Project

router = APIRouter(tags=["models"])


class ModelChoice(Reply):
    id: str
    experiment_id: str
    name: str
    size: int
    n_words: int


@router.get("/hyperparameters")
def list_hyperparameters(_: Me) -> list[HyperparameterInfo]:
    """Each hyperparameter's type, range, scale and help."""
    return describe_hyperparameters()


@router.post("/experiments/{experiment_id}/models", status_code=202)
def train_model(experiment_id: Id, body: NewModel, me: Me) -> ModelOut:
    experiment = me.find(Experiment, experiment_id, "editor")
    return state.of_model(me, service.train(me, experiment, body))


@router.post("/experiments/{experiment_id}/model-imports", status_code=202)
def import_model(experiment_id: Id, body: FromUploads, me: Me) -> ModelOut:
    """Read a staged vector file, or the Embedding Projector's two, and score it."""
    experiment = me.find(Experiment, experiment_id, "editor")
    return state.of_model(me, service.import_files(me, experiment, body))


@router.get("/projects/{project_id}/models")
def list_project_models(project_id: Id, me: Me) -> list[ModelChoice]:
    """The project's finished models, any of which can be a `pretrained` one."""
    finished = me.select(WordModel).filter_by(
        project_id=me.find(Project, project_id).id, state="succeeded", deleted=False
    )
    found = me.db.scalars(finished.order_by(WordModel.experiment_id, WordModel.number))
    return [ModelChoice.model_validate(model) for model in found]


@router.get("/models/{model_id}")
def get_model(model_id: Id, me: Me) -> ModelOut:
    return state.of_model(me, access.find_model(me, model_id))


@router.patch("/models/{model_id}")
def change_model(model_id: Id, edit: ModelEdit, me: Me) -> ModelOut:
    model = access.find_model(me, model_id, "editor")
    experiments.lock(me.db, model.experiment_id)
    me.db.refresh(model)
    for name, value in edit.model_dump(exclude_none=True, exclude={"begun_from"}).items():
        setattr(model, name, edit.merged(model.notes, value) if name == "notes" else value)
    return state.of_model(me, model)


@router.post("/models/{model_id}/cancel")
def cancel_model(model_id: Id, me: Me) -> ModelOut:
    """Stop training or importing a model. One that has finished stays as it is."""
    model = access.find_model(me, model_id, "editor")
    service.cancel(me, model.experiment_id, WordModel.id == model.id)
    me.db.refresh(model)
    return state.of_model(me, model)


@router.delete("/models/{model_id}", status_code=204)
def delete_model(model_id: Id, me: Me) -> None:
    service.delete(me, access.find_model(me, model_id, "editor"))


@router.post("/models/{model_id}/evaluations", status_code=202)
def evaluate_model(model_id: Id, me: Me) -> EvaluationJob:
    """The final evaluation, on the held-out triples and the test documents."""
    model = access.finished_model(me, model_id)
    job = service.start(me, model, EvaluateParams(model_id=model.id))
    return EvaluationJob.model_validate(job)


@router.post("/models/{model_id}/exports", status_code=202)
def export_model(model_id: Id, body: NewVectorExport, me: Me) -> AnyJob:
    """Write the vectors to a file, which `/vector-exports/{job_id}` then serves."""
    model = access.finished_model(me, model_id)
    params = ExportVectorsParams(model_id=model.id, name=model.name, format=body.format)
    return AnyJob.model_validate(service.start(me, model, params))


@router.get("/vector-exports/{job_id}", response_class=FileResponse)
def get_vector_export(job_id: Id, me: Me) -> FileResponse:
    job, params = find_job(me, job_id, ExportVectorsParams)
    return FileResponse(
        me.blobs.path(result_blob(job)),
        media_type="application/octet-stream",
        filename=params.name + SUFFIXES[params.format],
    )
