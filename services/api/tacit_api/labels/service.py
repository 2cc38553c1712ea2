from collections import Counter
from collections.abc import Iterable

from sqlalchemy import select

from tacit_api.dependencies import Caller
from tacit_api.experiments.access import changing
from tacit_api.labels.schemas import MAX_LABELS, LabelEdit, LabelImport, NewLabel
from tacit_api.problems import conflict
from tacit_api.uploads.service import word_list
from tacit_engine.errors import InputError
from tacit_engine.tables.notes import quoted
from tacit_engine.words.files.labels import Pair, read_labels
from tacit_engine.words.judge import pairs_of
from tacit_engine.words.tokeniser import normalise, tokenise
from tacit_store.tables.experiments import Experiment, Label

MAX_TRIPLES = 100_000
_LONGEST = 200


def add(
    me: Caller, experiment: Experiment, typed: Iterable[Pair | NewLabel], replace: bool = False
) -> list[Label]:
    wanted: dict[tuple[str, str], Pair] = {}
    versions = {}
    for each in typed:
        pair = _checked(each)
        if wanted.setdefault((pair.anchor, pair.word), pair) != pair:
            raise InputError(f"{_named(pair)} are labelled twice, in different ways. Remove one.")
        versions[pair] = each.version if isinstance(each, NewLabel) else None
    labels = _locked_labels(me, experiment.id)
    start = max((label.position for label in labels.values()), default=0) + 1
    for position, (words, pair) in enumerate(wanted.items(), start):
        if (label := labels.get(words)) is None:
            labels[words] = Label(
                project_id=experiment.project_id,
                experiment_id=experiment.id,
                position=position,
                **pair.model_dump(),
            )
        elif pairs_of([label]) != (pair,):
            if not replace and versions[pair] != label.version:
                raise conflict(
                    f"{_named(pair)} are labelled {_described(label)} already. Change or delete "
                    "that label, or choose to replace labels."
                )
            _write(label, pair)
    _check_limits(list(labels.values()))
    me.db.add_all(labels.values())
    me.db.flush()
    return [labels[words] for words in wanted]


def add_file(me: Caller, experiment: Experiment, wanted: LabelImport) -> list[Label]:
    _, content = word_list(me, experiment.project_id, wanted.upload)
    pairs = read_labels(content)
    if wanted.held_out:
        pairs = [pair.model_copy(update={"held_out": True}) for pair in pairs]
    return add(me, experiment, pairs, wanted.replace)


def change(me: Caller, label: Label, edit: LabelEdit) -> Label:
    labels = _locked_labels(me, label.experiment_id)
    _require_version(me, label, edit.version)
    (before,) = pairs_of([label])
    changes = edit.model_dump(exclude_none=True, exclude={"version"})
    pair = _checked(before.model_copy(update=changes))
    if labels.get((pair.anchor, pair.word), label) is not label:
        raise conflict(f"{_named(pair)} have a label already. Change that one, or delete it.")
    if pair != before:
        _write(label, pair)
    _check_limits(list(labels.values()))
    return label


def delete(me: Caller, label: Label, version: int) -> None:
    changing(me, label.experiment_id)
    _require_version(me, label, version)
    me.db.delete(label)


def _require_version(me: Caller, label: Label, version: int) -> None:
    """The label was read before its experiment was locked, so it is read again."""
    me.db.expire(label)
    if label.version != version:
        raise conflict(
            f"Someone else has changed this label in the meantime: {_named(label)} are now "
            f"{_described(label)}. Make your change again if you still want it."
        )


def one_word(text: str) -> str:
    """The text as the corpus would spell it."""
    words = tokenise(text)
    if len(words) > 1:
        raise InputError(
            f"{quoted(text)} is read as {len(words)} words. Use one of them, or join them with "
            "underscores if the corpus does."
        )
    if not words or len(words[0]) > _LONGEST:
        raise InputError(f"{quoted(text)} is not a word. Use 1 to {_LONGEST} letters or digits.")
    return words[0]


def _checked(pair: Pair | NewLabel) -> Pair:
    anchor, word = one_word(pair.anchor), one_word(pair.word)
    if anchor == word:
        raise InputError(f"{quoted(word)} cannot be labelled against itself. Name two words.")
    if len(pair.kind) > _LONGEST or not pair.kind.isprintable():
        raise InputError(f"{quoted(pair.kind)} cannot be a kind. Use one short line of text.")
    plain = normalise(pair.kind).removesuffix("s")
    kind = plain if plain in ("synonym", "antonym") else pair.kind
    return Pair(anchor=anchor, word=word, kind=kind, held_out=pair.held_out)


def _locked_labels(me: Caller, experiment_id: str) -> dict[tuple[str, str], Label]:
    changing(me, experiment_id)
    found = me.db.scalars(select(Label).filter_by(experiment_id=experiment_id))
    return {(label.anchor, label.word): label for label in found}


def _write(label: Label, pair: Pair) -> None:
    for name, value in pair:
        setattr(label, name, value)
    label.version += 1


def _check_limits(labels: list[Label]) -> None:
    counts = Counter((label.anchor, label.kind) for label in labels)
    triples = sum(n * counts[a, "antonym"] for (a, kind), n in counts.items() if kind == "synonym")
    if len(labels) > MAX_LABELS or triples > MAX_TRIPLES:
        raise InputError(
            f"That makes {len(labels):,} labels and {triples:,} triples, and an experiment can "
            f"have {MAX_LABELS:,} and {MAX_TRIPLES:,}. Add fewer."
        )


def _described(label: Label) -> str:
    return quoted(label.kind) + (" and held out" if label.held_out else "")


def _named(pair: Pair | Label) -> str:
    return f"{quoted(pair.anchor)} and {quoted(pair.word)}"
