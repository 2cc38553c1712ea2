"""What a finding records of a study's view."""

import pyarrow as pa

from tacit_api.dependencies import Caller
from tacit_api.findings.schemas import NewStudyFinding, Section
from tacit_api.findings.service import Facts, Params, finished
from tacit_api.problems import conflict
from tacit_api.studies.schemas import StudyEdit
from tacit_engine.explain.results import Explanation, Factor
from tacit_engine.jobs import EvidenceParams, ExplainParams, ProjectParams
from tacit_engine.knowledge.tree import Node, conditions_in, label_rows, names_in
from tacit_engine.knowledge.verdicts import Evidence
from tacit_store.tables.base import Json
from tacit_store.tables.studies import Study

_FACTORS_KEPT = 15


def facts(me: Caller, study: Study, wanted: NewStudyFinding) -> Facts:
    view, picture = finished(me, study, wanted.view, ProjectParams)
    table = me.blobs.table(view.table)

    def following(job_id: str, kind: type[Params]) -> tuple[Params, Json]:
        params, result = finished(me, study, job_id, kind)
        if any(getattr(view, name, value) != value for name, value in params):
            raise conflict(f"That {kind.kind} job is about another tree or other settings.")
        return params, result

    state: Json = {
        "clr": round(100 * view.clr, 9),
        "method": view.method,
        "seed": view.seed,
        "design": view.model_dump(mode="json", include=set(StudyEdit.model_fields)),
    }
    sections = []
    if wanted.explanation:
        groups, result = following(wanted.explanation, ExplainParams)
        state["rows"] = [groups.a.bits, "" if groups.against_rest else groups.b.bits]
        sections += _explanation(Explanation.model_validate(result), groups.against_rest)
    if wanted.evidence:
        _, result = following(wanted.evidence, EvidenceParams)
        sections.append(_evidence(Evidence.model_validate(result), view.tree))
    sections += [_classes(view.tree, table), _settings(study, view, picture, table)]
    return Facts(sections, state)


def _explanation(found: Explanation, against_rest: bool) -> list[Section]:
    other = "the rest" if against_rest else "B"

    def listed(title: str, factors: tuple[Factor, ...]) -> Section:
        kept = factors[:_FACTORS_KEPT]
        return Section(
            title=title,
            text=(f"The first {len(kept)} of {len(factors):,}.",) if kept != factors else (),
            columns=("Factor", f"A against {other}", "SHAP", "Effect"),
            rows=tuple((each.factor, each.difference, each.shap, each.effect) for each in kept),
        )

    sizes = (("Rows in A", found.rows_a), (f"Rows in {other}", found.rows_b))
    text = (found.summary, *(each.text for each in found.confounds), *found.notes)
    return [
        Section(title="Pattern", text=text, rows=sizes),
        listed("Why: embedding factors", found.embedding_factors),
        listed("Who: classification factors", found.classification_factors),
    ]


def _evidence(found: Evidence, tree: Node) -> Section:
    names = names_in(tree)
    return Section(
        title="Evidence",
        text=(found.summary, *(split.note for split in found.splits if split.note)),
        columns=("Split", "Rows", "Accuracy", "Chance", "p", "Supported"),
        rows=tuple(
            (
                f"{names[s.node]}, by {s.attribute}",
                s.rows,
                s.score,
                s.chance,
                s.p_value,
                s.supported,
            )
            for s in found.splits
        ),
    )


def _classes(tree: Node, table: pa.Table) -> Section:
    names, conditions = names_in(tree), conditions_in(tree)
    rules = {tree.id: conditions[tree.id]}
    for parent in tree.walk():
        above = "" if parent is tree else f"{rules[parent.id]}, and "
        rules |= {child.id: above + conditions[child.id] for child in parent.children}
    return Section(
        title="Classes",
        columns=("Class", "Conditions", "Rows"),
        rows=tuple(
            (names[each.node.id], rules[each.node.id], len(each.rows))
            for each in label_rows(tree, table).classes
        ),
    )


def _settings(study: Study, view: ProjectParams, picture: Json, table: pa.Table) -> Section:
    described = {
        "Table": study.dataset.name,
        "Its file's SHA-256": study.dataset.source_blob.partition("-")[0],
        "Rows shown": f"{picture['rows']:,} of {table.num_rows:,}",
        "CLR": f"{100 * view.clr:g}%",
        "Made on": picture["device"],
    }
    others = {
        name.capitalize(): ", ".join(value) if isinstance(value, tuple) else str(value)
        for name, value in view
        if name not in ("table", "tree", "clr")
    }
    return Section(title="Settings", text=picture["notes"], rows=(*(described | others).items(),))
