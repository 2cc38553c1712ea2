from functools import lru_cache

from tacit_engine.explain import explanation
from tacit_engine.explain.warmup import warm_up as warm_up
from tacit_engine.jobs import ExplainParams
from tacit_engine.knowledge.conditions import Condition, conditions_of
from tacit_engine.knowledge.tree import Node
from tacit_store.blobs import Blobs
from tacit_worker.work import Outcome, Work


def explain(params: ExplainParams, work: Work) -> Outcome:
    return Outcome(
        explanation.explain(
            work.blobs.table(params.table),
            params.features,
            _conditions(work.blobs, params.table, params.tree, params.attributes),
            params.a.rows(),
            params.b.rows(),
            params.against_rest,
            params.seed,
            work.progress,
        )
    )


@lru_cache(maxsize=16)
def _conditions(blobs: Blobs, key: str, tree: Node, attributes: tuple[str, ...]) -> list[Condition]:
    """They take a pass over the whole table, and are the same for every lasso."""
    return conditions_of(blobs.table(key), tree, attributes)
