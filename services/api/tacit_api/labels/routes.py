from fastapi import APIRouter, Response

from tacit_api.dependencies import Me
from tacit_api.labels import service
from tacit_api.labels.schemas import LabelEdit, LabelImport, LabelOut, NewLabels
from tacit_api.schemas import Id
from tacit_engine.words.files.labels import write_labels
from tacit_engine.words.judge import pairs_of
from tacit_store.tables.experiments import Experiment, Label

router = APIRouter(tags=["labels"])


class LabelFile(Response):
    media_type = "text/tab-separated-values"


@router.post("/experiments/{experiment_id}/labels", status_code=201)
def add_labels(experiment_id: Id, body: NewLabels, me: Me) -> list[LabelOut]:
    """Label pairs of words. Replacing a pair's label takes its `version`, or `replace`."""
    added = service.add(me, me.find(Experiment, experiment_id, "editor"), body.labels, body.replace)
    return [LabelOut.model_validate(label) for label in added]


@router.post("/experiments/{experiment_id}/label-imports", status_code=201)
def import_labels(experiment_id: Id, body: LabelImport, me: Me) -> list[LabelOut]:
    """Add the labels of a staged file of pairs or triples: all of them, or none."""
    added = service.add_file(me, me.find(Experiment, experiment_id, "editor"), body)
    return [LabelOut.model_validate(label) for label in added]


@router.get("/experiments/{experiment_id}/labels.tsv", response_class=LabelFile)
def export_labels(experiment_id: Id, me: Me) -> LabelFile:
    content = write_labels(pairs_of(me.find(Experiment, experiment_id).labels))
    return LabelFile(content, headers={"Content-Disposition": 'attachment; filename="labels.tsv"'})


@router.patch("/labels/{label_id}")
def change_label(label_id: Id, edit: LabelEdit, me: Me) -> LabelOut:
    return LabelOut.model_validate(service.change(me, me.find(Label, label_id, "editor"), edit))


@router.delete("/labels/{label_id}", status_code=204)
def delete_label(label_id: Id, version: int, me: Me) -> None:
    service.delete(me, me.find(Label, label_id, "editor"), version)
