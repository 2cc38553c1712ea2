import pytest

from tests.experiment.samples import QUICK


@pytest.mark.parametrize("field", ["notes", "note"])
def test_two_editors_of_one_note_both_keep_their_words(http, experiment, field):
    model = experiment.train(**QUICK)
    path = f"/models/{model.id}"
    if field == "note":
        path = f"/findings/{model.save_finding('Choice').id}"

    def write(text, begun_from):
        return http.patch(path, json={field: text, "begun_from": begun_from})

    write("Fast.", "")
    assert write("Quick.", "Fast.").json()[field] == "Quick."
    assert write("Fast. And small.", "Fast.").json()[field] == "Quick.\n\nAnd small."
    assert write("x" * 10_000, "Fast.").status_code == 409
