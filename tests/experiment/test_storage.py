import pytest
from sqlalchemy import select, update

import tacit
from tacit_engine.words.params import MAX_LIST_BYTES
from tacit_store import upkeep
from tacit_store.store import Store
from tacit_store.tables.datasets import Upload
from tests.experiment.samples import QUICK, at_rest


def test_clean_up_keeps_what_is_used_and_frees_a_deleted_model(
    deployment, http, experiment, tmp_path
):
    (tmp_path / "pairs").write_text("good fine 9\ngood bad 1\nbig small 2\n")
    (tmp_path / "lexicon").write_text("big large\n")
    experiment.add_word_set(tmp_path / "pairs")
    experiment.use_lexicon(tmp_path / "lexicon")
    _, model = experiment.sweep({"seed": [1234, 5678]}, fixed=QUICK | {"retro": 0.5})
    at_rest(http, experiment)

    store = Store(deployment.store.settings.model_copy(update={"blob_grace_seconds": 0}))
    with store.transaction() as db:
        db.execute(update(Upload).values(created_at=0))
    for _ in range(2):  # The first forgets the staged files, and the second deletes their blobs.
        upkeep.collect_garbage(store)
    with store.transaction() as db:
        assert {upload.dataset_id is None for upload in db.scalars(select(Upload))} == {False}
    before = set(deployment.blob_folder.iterdir())
    model.delete()
    upkeep.collect_garbage(store)
    store.engine.dispose()
    assert len(before - set(deployment.blob_folder.iterdir())) == 2

    experiment.label("poor", "dull")
    assert "pairs" in experiment.models()[0].final_evaluation()


def test_a_word_list_over_the_limit_is_refused(experiment, tmp_path):
    (tmp_path / "huge").write_bytes(bytes(MAX_LIST_BYTES + 1))
    with pytest.raises(tacit.TacitError, match="over the limit of 32 MiB"):
        experiment.import_labels(tmp_path / "huge")
