from concurrent.futures import ThreadPoolExecutor

from tests.experiment.samples import reviews


def test_more_writers_than_the_api_has_threads_all_get_their_turn(lab, http):
    """The holder of a lock needs a thread to finish, while each who waits for it has one."""
    experiment = lab.upload_corpus(reviews()[:50]).experiment()

    def label(number):
        body = {"labels": [{"anchor": "good", "word": f"w{number}", "kind": "related"}]}
        return http.post(f"/experiments/{experiment.id}/labels", json=body, timeout=25).status_code

    with ThreadPoolExecutor(80) as writers:
        assert set(writers.map(label, range(80))) == {201}
    assert len(http.get(f"/experiments/{experiment.id}").json()["labels"]) == 80
    experiment.delete()
