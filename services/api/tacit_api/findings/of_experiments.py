"""What a finding records of a choice among an experiment's models."""

from tacit_api.dependencies import Caller
from tacit_api.experiments.schemas import ExperimentOut
from tacit_api.experiments.state import of_experiment
from tacit_api.findings.schemas import Cell, NewExperimentFinding, Section
from tacit_api.findings.service import Facts, finished
from tacit_api.models.schemas import ModelOut
from tacit_api.problems import conflict
from tacit_api.queries.service import vectors_of
from tacit_engine.words.jobs import EvaluateParams, FinalEvaluation
from tacit_engine.words.queries.neighbours import neighbours
from tacit_engine.words.queries.parsing import parse_query
from tacit_store.tables.experiments import Experiment

_NEIGHBOURS_KEPT = 15
_LABELS_KEPT = 200


def facts(me: Caller, experiment: Experiment, wanted: NewExperimentFinding) -> Facts:
    now = of_experiment(me, experiment)
    ready = {model.id: model for model in now.models if model.state == "succeeded"}
    ids = wanted.compared
    if ids is None:
        ids = tuple(model.id for model in ready.values() if not model.hidden)
    if not ready.keys() >= {wanted.model, *ids}:
        raise conflict(f"Only the finished models of “{experiment.name}” can be in its findings.")
    chosen, compared = ready[wanted.model], [ready[id] for id in dict.fromkeys(ids)]
    if any(model.provisional for model in (chosen, *compared)):
        raise conflict("Models are being refitted to the labels. Save the finding when they are.")

    final = None
    if wanted.evaluation:
        params, result = finished(me, experiment, wanted.evaluation, EvaluateParams)
        if params.model_id != chosen.id:
            raise conflict(f"That evaluation is not of “{chosen.name}”.")
        final = FinalEvaluation.model_validate(result)
    sections = [
        _scores(now, chosen, final),
        _choice(chosen),
        *([_neighbours(me, chosen, wanted.query)] if wanted.query else []),
        _comparison(compared),
        _labels(now),
        _settings(experiment, now),
    ]
    return Facts(sections, {"model": chosen.id, "q": wanted.query})


def _scores(now: ExperimentOut, model: ModelOut, final: FinalEvaluation | None) -> Section:
    tested = final.metrics if final else {}
    rows: list[tuple[Cell, ...]] = [
        (metric.label, model.metrics.get(metric.name), tested.get(metric.name))
        for metric in now.metrics
        if metric.name in model.metrics | tested
    ]
    known = f"{final.triples_known:,} of {final.triples_total:,}" if final else None
    rows.append(
        ("Triples that it knows", f"{model.triples_known:,} of {now.triples.total:,}", known)
    )
    return Section(
        title="Scores of the chosen model",
        text=(model.name, *model.remarks, *([] if final else ["No final evaluation was run."])),
        columns=("Metric", "Tuning", "Final"),
        rows=tuple(rows),
    )


def _choice(model: ModelOut) -> Section:
    rows = {name: str(value) for name, value in model.hyperparameters.items()} | {
        "Pretrained model": model.pretrained and model.pretrained.name,
        "Words": model.n_words,
        "Trained on": model.device,
        "Threads": model.threads,
        "Its seed gives the same vectors": model.repeatable,
    }
    text = (model.notes,) if model.notes else ()
    return Section(title="Hyperparameters of the chosen model", text=text, rows=(*rows.items(),))


def _neighbours(me: Caller, model: ModelOut, text: str) -> Section:
    query = parse_query(text)
    found = neighbours(vectors_of(me, model.id), query, _NEIGHBOURS_KEPT)
    return Section(
        title="Nearest words",
        columns=("Query", "Word", "Cosine"),
        rows=tuple((query.sides[each.side].label, each.word, each.similarity) for each in found),
    )


def _comparison(models: list[ModelOut]) -> Section:
    declared = dict.fromkeys(name for model in models for name in model.hyperparameters)
    varied = [name for name in declared if len({m.hyperparameters.get(name) for m in models}) > 1]
    metrics = list(dict.fromkeys(name for model in models for name in model.metrics))
    shared = [
        f"{name} {models[0].hyperparameters[name]}" for name in declared if name not in varied
    ]
    return Section(
        title="Compared models",
        text=(f"All have {', '.join(shared)}.",) if shared else (),
        columns=("Model", *varied, *metrics),
        rows=tuple(
            (
                model.name,
                *(str(model.hyperparameters.get(name, "–")) for name in varied),
                *map(model.metrics.get, metrics),
            )
            for model in models
        ),
    )


def _labels(now: ExperimentOut) -> Section:
    kept = now.labels[:_LABELS_KEPT]
    return Section(
        title="Labels",
        text=(f"The first {len(kept)} of {len(now.labels):,}.",) if kept != now.labels else (),
        columns=("Anchor", "Word", "Kind", "Held out"),
        rows=tuple((label.anchor, label.word, label.kind, label.held_out) for label in kept),
    )


def _settings(experiment: Experiment, now: ExperimentOut) -> Section:
    rows = {
        "Corpus": now.corpus_name,
        "Documents": experiment.corpus.n_rows,
        "Lexicon": now.lexicon,
        "Uploaded lexicon": now.lexicon_name,
        "Triples scored": f"{now.triples.shared:,} of {now.triples.total:,}",
        "Triples held out": now.triples.held_out,
    }
    return Section(title="Settings", rows=(*rows.items(),))
