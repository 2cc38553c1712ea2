"""Embed and project a study, keeping what a slider move can reuse."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import numpy as np
import pyarrow as pa
from cachetools import LRUCache

from tacit_engine.arrays import Floats, Rows
from tacit_engine.devices import Device, find_device, persevere
from tacit_engine.errors import InputError
from tacit_engine.jobs import EmbedParams, Projection, ProjectParams, SketchParams
from tacit_engine.knowledge.tree import Labelling, label_rows
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.progress import Progress, portion
from tacit_engine.projection.projector import Projector
from tacit_engine.projection.warmup import warm_up as warm_up
from tacit_engine.tables.features import feature_matrix
from tacit_engine.wording import counted
from tacit_worker.work import Outcome, Work

Result = TypeVar("Result")

_CACHE_BYTES = 256 * 2**20


def _size(kept: KnowledgeNetwork | Projector) -> int:
    """One that is over the budget is still kept, alone, since its slider needs it most."""
    return min(kept.nbytes, _CACHE_BYTES)


_networks: LRUCache[tuple[object, ...], KnowledgeNetwork] = LRUCache(_CACHE_BYTES, _size)
_projectors: LRUCache[tuple[object, ...], Projector] = LRUCache(_CACHE_BYTES, _size)


def warm_up_gpu(wanted: str, triton: bool) -> None:
    with suppress(InputError):  # A job reports a missing card to someone who can see it.
        if (device := find_device(wanted, triton)).is_gpu:
            persevere(device, warm_up)


def project(params: ProjectParams, work: Work) -> Outcome:
    table = work.blobs.table(params.table)
    labelling = _labelling(params, table)

    def attempt(network: KnowledgeNetwork, progress: Progress) -> tuple[Rows | slice, Floats]:
        key = (*_key(params, labelling), params.method)
        if key not in _projectors or _projectors[key].device != network.device:
            _projectors[key] = Projector(network, params.method, params.seed)
        if isinstance(params, SketchParams):
            return _projectors[key].sketch(labelling.labels, params.clr, progress)
        return slice(None), _projectors[key].project(labelling.labels, params.clr, progress)

    (shown, layout), device = _with_network(params, table, labelling, work, attempt)
    x, y = layout.T
    node_ids = np.array([branch.node.id for branch in labelling.classes], np.int32)
    rows, nodes = labelling.rows[shown].astype(np.int32), node_ids[labelling.labels[shown]]
    return Outcome(
        Projection(
            rows=len(rows),
            classes=len(labelling.classes),
            notes=_notes(params, table, labelling) + device.notes,
            device=device.label,
        ),
        work.blobs.put_table(pa.table({"row": rows, "node": nodes, "x": x, "y": y})),
    )


sketch = project


def embed(params: EmbedParams, work: Work) -> Outcome:
    vectors = embedding(params, work)
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    return Outcome(blob=work.blobs.put_table(pa.table({"embedding": column})))


def embedding(params: EmbedParams, work: Work) -> Floats:
    table = work.blobs.table(params.table)
    labelling = _labelling(params, table)

    def attempt(network: KnowledgeNetwork, progress: Progress) -> Floats:
        return network.embed(labelling.labels, params.clr, progress)

    return _with_network(params, table, labelling, work, attempt)[0]


def _labelling(params: EmbedParams, table: pa.Table) -> Labelling:
    labelling = label_rows(params.tree, table)
    if len(labelling.rows) == 0:
        raise InputError("The tree leaves no rows to show. Undo a deletion, or restore a grey bar.")
    return labelling


def _key(params: EmbedParams, labelling: Labelling) -> tuple[object, ...]:
    rows = hashlib.sha256(labelling.rows.data).digest()
    return params.table, params.features, params.scaling, params.width, params.seed, rows


def _with_network(
    params: EmbedParams,
    table: pa.Table,
    labelling: Labelling,
    work: Work,
    use: Callable[[KnowledgeNetwork, Progress], Result],
) -> tuple[Result, Device]:
    """Use the fitted network, with the progress that is left. It stays on its device."""
    key = _key(params, labelling)

    def attempt(device: Device) -> tuple[Result, Device]:
        progress = work.progress
        if key not in _networks:
            progress(0, "Preparing the features")
            features = feature_matrix(table, params.features, labelling.rows, params.scaling)
            fitting, progress = portion(progress, 0.1, 0.4), portion(progress, 0.4, 1)
            _networks[key] = KnowledgeNetwork.fit(
                features, params.width, params.seed, fitting, device=device
            )
            del features  # It can be larger than all that follows.
        return use(_networks[key], progress), device

    # A study that has run out of memory does not try again at each move of its slider.
    first = _networks[key].device if key in _networks else find_device(work.device, work.triton)
    return persevere(first, attempt, _forget)


def _forget() -> None:
    _networks.clear()
    _projectors.clear()


def _notes(params: EmbedParams, table: pa.Table, labelling: Labelling) -> tuple[str, ...]:
    notes = []
    if len(labelling.classes) == 1 and params.clr > 0:
        notes.append("One class adds no knowledge, so the CLR has no effect. Split it first.")
    incomplete = [table[name] for name in params.features if table[name].null_count]
    if imputed := sum(column.take(labelling.rows).null_count for column in incomplete):
        notes.append(f"{counted(imputed, 'missing feature value')} filled in with the mean.")
    return tuple(notes)
