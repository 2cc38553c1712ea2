import hashlib
import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import tacit
from tacit_store.archives.projects import _moving
from tacit_store.tables.base import Base
from tests.commands import run_tacit
from tests.experiment.samples import ENDLESS, client


def results(lab):
    """What a user would see, and what the deployment's workers compute from the project."""
    (study,), (experiment,) = lab.studies(), lab.experiments()
    tuned = experiment.models()[2]
    again = experiment.train(variation_of=tuned, threads=1)
    frames = [
        lab.tables()[0].frame(),
        study.project(clr=0.3).frame(),
        experiment.labels(),
        *(model.neighbours("good") for model in experiment.models()),
        pd.DataFrame([again.final_evaluation()]).drop(columns="train_seconds", errors="ignore"),
    ]
    again.delete()
    return [*frames, experiment.frame().reset_index(drop=True)]


def test_a_project_moves_to_a_lab_and_back_with_the_same_results(origin, other, archive, tmp_path):
    remote = {"TACIT_URL": other.url, "TACIT_TOKEN": other.token}
    added = json.loads(run_tacit("import", archive, "--json", **remote).stdout)
    run_tacit("export", tmp_path / "back.tacit", "--project", added["id"], **remote)
    with origin.connect(project="Wine & words") as first, other.connect() as lab:
        back = first.import_project(tmp_path / "back.tacit")
        assert (added["name"], back.project_name) == ("Wine & words", "Wine & words (2)")
        expected = results(first)
        for copy in (lab.project("Wine & words"), back):
            for found, wanted in zip(results(copy), expected, strict=True):
                pd.testing.assert_frame_equal(found, wanted, check_exact=True)


def test_a_copy_names_none_of_the_originals_ids(other, archive, tmp_path):
    with other.connect() as lab:
        lab.import_project(archive, "Copy").export(tmp_path / "copy.tacit")
    original, copy = Unpacked(archive), Unpacked(tmp_path / "copy.tacit")
    for table in _moving():
        assert len(copy.rows[table.name]) == len(original.rows[table.name]) > 0, table.name
    written = json.dumps(copy.rows)
    assert not [row for rows in original.rows.values() for row in rows if row["id"] in written]
    assert copy.blobs == original.blobs


def test_a_project_that_is_training_is_not_exported(origin, tmp_path):
    (path := tmp_path / "work.tacit").write_text("an earlier archive")
    with origin.connect(project="Busy") as lab:
        experiment = lab.upload_corpus(pd.DataFrame({"text": ["a b c"] * 9999})).experiment()
        training = experiment.train(wait=False, **ENDLESS)
        with pytest.raises(tacit.TacitError, match="let its jobs finish"):
            lab.export(path)
        training.cancel()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["an earlier archive"]


class Unpacked:
    """An archive as someone who edits it has it. Packing it renews its checksums."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.manifest = json.loads(archive.read("manifest.json"))
            self.rows = {
                name: list(map(json.loads, archive.read(f"tables/{name}.jsonl").splitlines()))
                for name in self.manifest["tables"]
            }
            self.blobs = {key: archive.read(f"blobs/{key}") for key in self.manifest["blobs"]}
        (self.corpus,) = (row for row in self.rows["datasets"] if row["kind"] == "corpus")
        self.model = self.rows["models"][0]

    def put(self, content):
        self.blobs[key := key_of(content)] = content
        return key

    def put_table(self, **columns):
        table = pa.table(columns)
        with pa.ipc.new_file(sink := io.BytesIO(), table.schema) as writer:
            writer.write(table)
        return self.put(sink.getvalue())

    def packed(self):
        tables = {name: "\n".join(map(json.dumps, rows)) for name, rows in self.rows.items()}
        listed = {"tables": {n: key_of(tables[n].encode()) for n in tables}, "blobs": [*self.blobs]}
        with zipfile.ZipFile(sink := io.BytesIO(), "w") as archive:
            archive.writestr("manifest.json", json.dumps(self.manifest | listed))
            for name, text in tables.items():
                archive.writestr(f"tables/{name}.jsonl", text)
            for key, content in self.blobs.items():
                archive.writestr(f"blobs/{key}", content)
        return sink.getvalue()


def key_of(content):
    return f"{hashlib.sha256(content).hexdigest()}-{len(content)}"


def stored(deployment):
    tables = [t for t in Base.metadata.sorted_tables if "project_id" in t.c or t.name == "projects"]
    with deployment.store.engine.connect() as db:
        counts = {table.name: len(db.execute(table.select()).all()) for table in tables}
    folder = Path(deployment.store.settings.blob_url.removeprefix("file://"))
    return counts, {path.name for path in folder.iterdir()}


def wild_tokens(unpacked):
    tokens = pa.ipc.open_file(unpacked.blobs[unpacked.corpus["data_blob"]]).read_all()["token"]
    unpacked.corpus["data_blob"] = unpacked.put_table(token=np.negative(tokens))


EDITS = [
    (lambda a: a.manifest.update(format=2), "newer Tacit"),
    (lambda a: a.manifest.update(revision="9999"), "newer Tacit"),
    (lambda a: a.manifest.update(kind="backup"), "tacit restore"),
    (lambda a: a.blobs.update({a.model["vectors_blob"]: b"other"}), "checksum"),
    (lambda a: a.blobs.pop(a.model["vectors_blob"]), "a file of its models is missing"),
    (lambda a: a.blobs.update({"../outside": b""}), "not a Tacit archive"),
    (lambda a: a.rows.update({"../outside": []}), "does not know"),
    (lambda a: a.rows["projects"].clear(), "one project"),
    (lambda a: a.rows["labels"].append(a.rows["labels"][0]), "do not fit together"),
    (lambda a: a.rows["labels"][0].pop("word"), "labels cannot be read"),
    (lambda a: a.model.update(experiment_id="0" * 16), "something that it lacks"),
    (lambda a: a.model.update(state="resting"), "models.state"),
    (lambda a: a.model.update(starred="yes"), "models cannot be read"),
    (lambda a: a.model.update(size=17), "do not fit together"),
    (lambda a: a.model.update(vectors_blob=a.put(b"ARROW1")), "a table cannot be read"),
    (wild_tokens, "do not fit together"),
]


@pytest.mark.parametrize(("edit", "message"), EDITS, ids=[message for _, message in EDITS])
def test_an_edited_archive_is_refused_and_changes_nothing(other, archive, edit, message):
    edit(unpacked := Unpacked(archive))
    unpacked.put(b"a file that the lab does not have yet")
    before = stored(other)
    with client(other, other.token) as http:
        refusal = http.post("/archives", content=unpacked.packed())
    assert refusal.status_code == 422
    assert message in refusal.json()["detail"]
    assert stored(other) == before


def test_a_damaged_archive_changes_nothing(other, archive):
    whole, chance = archive.read_bytes(), random.Random(0)
    with zipfile.ZipFile(archive) as members:
        # A member's header, which has bytes that nothing reads, is shorter than this.
        places = [m.header_offset + 130 for m in members.infolist() if m.compress_size > 130]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    cut = [whole[: chance.randrange(len(whole))] for _ in range(5)]
    before = stored(other)
    with client(other, other.token) as http:
        for content in (*flipped, *cut, whole[1000:], b"", b"a,b\n1,2\n"):
            refusal = http.post("/archives", content=content)
            assert refusal.status_code == 422
            assert "Nothing was changed" in refusal.json()["detail"]
    assert stored(other) == before


def test_a_model_of_another_project_cannot_be_named_as_pretrained(origin, archive):
    unpacked = Unpacked(archive)
    (tuned,) = (row for row in unpacked.rows["models"] if row["pretrained"])
    # The original keeps the id that the copy then names.
    unpacked.rows["models"] = [tuned]
    unpacked.rows["uploads"] = []
    with origin.connect() as lab, client(lab, lab.token) as http:
        copy = lab.project(
            http.post("/archives?name=Probe", content=unpacked.packed()).json()["id"]
        )
        (experiment,) = copy.experiments()
        with pytest.raises(tacit.TacitError, match="another project"):
            experiment.train(variation_of=experiment.models()[0])
