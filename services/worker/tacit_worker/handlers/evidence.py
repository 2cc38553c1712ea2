from tacit_engine.jobs import EvidenceParams
from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_worker.work import Outcome, Work


def evidence(params: EvidenceParams, work: Work) -> Outcome:
    table = work.blobs.table(params.table)
    return Outcome(
        weigh_evidence(
            table, params.features, params.scaling, params.tree, params.seed, work.progress
        )
    )
