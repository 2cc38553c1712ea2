from tacit_engine.explain import explanation
from tacit_engine.explain.warmup import warm_up as warm_up
from tacit_engine.jobs import ExplainParams
from tacit_engine.knowledge.conditions import conditions_of
from tacit_worker.work import Outcome, Work


def explain(params: ExplainParams, work: Work) -> Outcome:
    table = work.blobs.table(params.table)
    return Outcome(
        explanation.explain(
            table,
            params.features,
            conditions_of(table, params.tree, params.attributes),
            params.a.rows(),
            params.b.rows(),
            params.against_rest,
            params.seed,
            work.progress,
        )
    )
