from typing import Any

import numpy as np
from sqlalchemy import bindparam, or_, select

from tacit_api.dependencies import Caller
from tacit_api.experiments import access
from tacit_api.jobs.service import submit
from tacit_api.labels.service import one_word
from tacit_api.problems import conflict
from tacit_api.queries.schemas import (
    HeatmapOut,
    HeatmapQuery,
    LayoutOut,
    LayoutPoint,
    LayoutQuery,
    Merge,
    NewAtlas,
    QuerySide,
    Usage,
    WordCard,
    WordQuery,
)
from tacit_engine.arrays import Floats
from tacit_engine.words.concordance import examples
from tacit_engine.words.jobs import AtlasParams
from tacit_engine.words.judge import StoredModel
from tacit_engine.words.queries.heatmap import heatmap
from tacit_engine.words.queries.layout import layout
from tacit_engine.words.queries.neighbours import neighbours, why_unknown
from tacit_engine.words.queries.parsing import Query, parse_query
from tacit_engine.words.shelf import shelf_of
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import UNKNOWN
from tacit_store.tables.experiments import Experiment, Label, WordModel
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Membership

# Built once, and without whole rows, since building and loading would take as long as the heatmap.
_FINISHED = (
    select(WordModel.id, WordModel.hidden, WordModel.vocabulary_blob, WordModel.vectors_blob)
    .join(Membership, Membership.project_id == WordModel.project_id)
    .where(
        Membership.user_id == bindparam("user"),
        WordModel.experiment_id == bindparam("experiment"),
        WordModel.vectors_blob.is_not(None),
    )
    .order_by(WordModel.number)
)
_TERMS = bindparam("terms", expanding=True, type_=Label.word.type)
_LABELLED = (
    select(Label.anchor, Label.word)
    .where(Label.experiment_id == bindparam("experiment"), ~Label.held_out)
    .where(or_(Label.anchor.in_(_TERMS), Label.word.in_(_TERMS)))
    .order_by(Label.position)
)


def vectors_of(me: Caller, model_id: str) -> WordVectors:
    return _vectors(me, access.finished_model(me, model_id))


def heatmap_of(me: Caller, experiment_id: str, wanted: HeatmapQuery) -> HeatmapOut:
    finished = me.db.connection().execute(
        _FINISHED, {"user": me.user_id, "experiment": experiment_id}
    )
    chosen = None if wanted.models is None else set(wanted.models)
    shelf = shelf_of(me.blobs.table)
    models = {
        model_id: shelf.vectors(vocabulary, vectors)
        for model_id, hidden, vocabulary, vectors in finished.all()
        if model_id == wanted.active or (not hidden if chosen is None else model_id in chosen)
    }
    if wanted.active not in models:
        me.find(Experiment, experiment_id)
        name = access.finished_model(me, wanted.active).name
        raise conflict(f"“{name}” is in another experiment. Choose one of this experiment's.")
    query = parse_query(wanted.query)
    others = _other_words(me, experiment_id, query, wanted)
    active = list(models).index(wanted.active)
    found = heatmap(list(models.values()), active, query, others, wanted.k, wanted.ranks)
    return HeatmapOut(
        sides=_sides(query),
        models=list(models),
        columns=found.columns,
        cosines=_cells(found.cosines),
        ranks=None if found.ranks is None else _cells(found.ranks),
        disagreement=found.disagreement.tolist(),
        order=found.dendrogram.order,
        merges=[Merge(left=a, right=b, distance=d) for a, b, d in found.dendrogram.merges],
    )


def layout_of(me: Caller, model: WordModel, wanted: LayoutQuery) -> LayoutOut:
    vectors, query = _vectors(me, model), parse_query(wanted.query)
    sides = [side.label for side in query.sides]
    near = [found.word for found in neighbours(vectors, query, wanted.k)]
    others = _other_words(me, model.experiment_id, query, wanted)
    words = [word for word in dict.fromkeys(near + others) if word not in sides]
    previous = {label: (at.x, at.y) for label, at in wanted.previous.items()}
    places = dict(zip(sides + words, layout(vectors, query, words, previous).tolist(), strict=True))
    unknown = [label for label, (x, _) in places.items() if np.isnan(x)]
    points = [
        LayoutPoint(label=label, x=x, y=y, is_query=label in sides)
        for label, (x, y) in places.items()
        if label not in unknown
    ]
    return LayoutOut(sides=_sides(query), points=points, unknown=unknown)


def card_of(me: Caller, model: WordModel, typed: str) -> WordCard:
    vectors = _vectors(me, model)
    # An imported model may know what the tokeniser would split, such as “U.S.”.
    word = typed if vectors.vocabulary.find(typed) != UNKNOWN else one_word(typed)
    corpus = access.corpus_of(me, me.find(Experiment, model.experiment_id))
    number = corpus.vocabulary.find(word)
    occurs = number != UNKNOWN
    count = int(corpus.vocabulary.counts[number]) if occurs else 0
    return WordCard(
        word=word,
        count=count,
        rank=number + 1 if occurs else None,
        per_million=1e6 * count / len(corpus.tokens),
        examples=list(map(Usage.model_validate, examples(corpus, number))) if occurs else [],
        missing=why_unknown(vectors, word) if vectors.rows([word])[0] == UNKNOWN else None,
    )


def start_atlas(me: Caller, model: WordModel, wanted: NewAtlas) -> Job:
    keys = StoredModel.model_validate(model)
    params = AtlasParams(
        vocabulary=keys.vocabulary_blob, vectors=keys.vectors_blob, limit=wanted.limit
    )
    return submit(me, me.find(Experiment, model.experiment_id).corpus, params, wanted.supersede_key)


def _vectors(me: Caller, model: WordModel) -> WordVectors:
    keys = StoredModel.model_validate(model)
    return shelf_of(me.blobs.table).vectors(keys.vocabulary_blob, keys.vectors_blob)


def _other_words(me: Caller, experiment_id: str, query: Query, wanted: WordQuery) -> list[str]:
    """The words that are labelled with the query's, unless held out, and those asked for."""
    terms = query.words
    pairs = me.db.connection().execute(_LABELLED, {"experiment": experiment_id, "terms": terms})
    labelled = [word if anchor in terms else anchor for anchor, word in pairs]
    return list(dict.fromkeys(labelled + wanted.words))


def _sides(query: Query) -> list[QuerySide]:
    return [QuerySide(label=side.label, words=side.words) for side in query.sides]


def _cells(values: Floats) -> Any:
    """Rounded to single precision's own digits, with None for NaN."""
    cells = values.astype(np.float64).round(7).astype(object)
    cells[np.isnan(values)] = None
    return cells.tolist()
