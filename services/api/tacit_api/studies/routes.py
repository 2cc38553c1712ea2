from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.schemas import Id
from tacit_api.studies import service
from tacit_api.studies.schemas import (
    LevelCount,
    NameEdit,
    NewStudy,
    SplitEdit,
    StudyEdit,
    StudyOut,
    StudySummary,
    TreeEdit,
)
from tacit_api.tables.service import data_of
from tacit_engine.knowledge.bar_chart import BarChart, SplitPlan
from tacit_engine.knowledge.binning import ranked_levels
from tacit_engine.knowledge.editing import delete_node, merge_node, rename_node
from tacit_engine.knowledge.pies import Pies, pies_of
from tacit_engine.knowledge.saved import SavedTree, applied, saved
from tacit_engine.knowledge.tree import rows_reaching
from tacit_engine.tables.columns import column_of
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.people import Project
from tacit_store.tables.studies import Study

router = APIRouter(tags=["studies"])

_LEVELS_FOUND = 50


@router.post("/tables/{table_id}/studies", status_code=201)
def create_study(table_id: Id, body: NewStudy, me: Me) -> StudyOut:
    return service.create(me, me.find(Dataset, table_id, "editor"), body)


@router.get("/projects/{project_id}/studies")
def list_studies(project_id: Id, me: Me) -> list[StudySummary]:
    """A project's studies, most recently changed first."""
    studies = me.select(Study).filter_by(project_id=me.find(Project, project_id).id)
    found = me.db.scalars(studies.order_by(Study.updated_at.desc()))
    return [StudySummary.model_validate(study) for study in found]


@router.get("/studies/{study_id}")
def get_study(study_id: Id, me: Me) -> StudyOut:
    return service.describe(me, me.find(Study, study_id))


@router.patch("/studies/{study_id}")
def change_study(study_id: Id, edit: StudyEdit, me: Me) -> StudyOut:
    """Change some settings, or put a whole tree in place."""
    return service.change(me, service.for_editing(me, study_id, edit.version), edit)


@router.delete("/studies/{study_id}", status_code=204)
def delete_study(study_id: Id, me: Me) -> None:
    me.db.delete(me.find(Study, study_id, "editor"))


@router.get("/studies/{study_id}/tree")
def save_tree(study_id: Id, me: Me) -> SavedTree:
    """The tree with its conditions, names and colours, and without any rows."""
    study = me.find(Study, study_id)
    return saved(service.tree_of(study), data_of(me, study.dataset))


@router.put("/studies/{study_id}/tree")
def apply_tree(study_id: Id, edit: TreeEdit, me: Me) -> StudyOut:
    """Put a saved tree in place of the study's. Rows that fit no class count as left out."""
    study = service.for_editing(me, study_id, edit.version)
    return service.save(me, study, applied(edit.saved, data_of(me, study.dataset)))


@router.get("/studies/{study_id}/pies")
def get_pies(study_id: Id, me: Me) -> Pies:
    """Each node's feature means."""
    study = me.find(Study, study_id)
    return pies_of(data_of(me, study.dataset), study.features, service.tree_of(study))


@router.post("/studies/{study_id}/nodes/{node_id}/bars")
def preview_split(study_id: Id, node_id: int, plan: SplitPlan, me: Me) -> BarChart:
    """The bar chart of a planned split, with its suggested classes. It changes nothing."""
    return service.chart(me, me.find(Study, study_id), node_id, plan)


@router.get("/studies/{study_id}/nodes/{node_id}/levels")
def search_levels(
    study_id: Id, node_id: int, attribute: str, me: Me, text: str = ""
) -> list[LevelCount]:
    """The 50 commonest values of an attribute that contain the text, among a node's rows."""
    study = me.find(Study, study_id)
    table = data_of(me, study.dataset)
    column = column_of(table, attribute, rows_reaching(service.tree_of(study), table, node_id))
    found = [pair for pair in ranked_levels(column) if text.casefold() in str(pair[0]).casefold()]
    return [LevelCount(value=value, count=count) for value, count in found[:_LEVELS_FOUND]]


@router.put("/studies/{study_id}/nodes/{node_id}/split")
def split_class(study_id: Id, node_id: int, edit: SplitEdit, me: Me) -> StudyOut:
    """Give a node subclasses, in place of any that it has."""
    return service.split(me, service.for_editing(me, study_id, edit.version), node_id, edit)


@router.delete("/studies/{study_id}/nodes/{node_id}/split")
def merge_class(study_id: Id, node_id: int, version: int, me: Me) -> StudyOut:
    """Make a node one class again, with all the rows that reach it."""
    study = service.for_editing(me, study_id, version)
    return service.save(me, study, merge_node(service.tree_of(study), node_id))


@router.patch("/studies/{study_id}/nodes/{node_id}")
def rename_class(study_id: Id, node_id: int, edit: NameEdit, me: Me) -> StudyOut:
    study = service.for_editing(me, study_id, edit.version)
    return service.save(me, study, rename_node(service.tree_of(study), node_id, edit.name))


@router.delete("/studies/{study_id}/nodes/{node_id}")
def delete_class(study_id: Id, node_id: int, version: int, me: Me) -> StudyOut:
    """Remove a class and its subclasses. Their rows leave the study."""
    study = service.for_editing(me, study_id, version)
    return service.save(me, study, delete_node(service.tree_of(study), node_id))
