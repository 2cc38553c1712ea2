from concurrent.futures import ThreadPoolExecutor

from tacit_worker.backlog import Backlog


def test_users_take_turns_and_keep_their_own_order():
    backlog = Backlog()
    for number in range(200):
        backlog.put("sweeper", f"trial {number}")
    backlog.put("other", "model")
    backlog.put("other", "export")
    taken = [backlog.get() for _ in range(5)]
    assert taken == ["trial 0", "model", "trial 1", "export", "trial 2"]


def test_a_repeated_id_keeps_its_place_and_is_taken_once():
    backlog = Backlog()
    for job_id in "abac":
        backlog.put("user", job_id)
    assert [backlog.get() for _ in range(3)] == ["a", "b", "c"]


def test_every_taker_gets_a_job_of_its_own_or_the_end():
    backlog = Backlog()
    with ThreadPoolExecutor(4) as takers:
        taken = [takers.submit(backlog.get) for _ in range(100)]
        for number in range(100):
            backlog.put(str(number % 3), str(number))
        assert sorted(int(each.result()) for each in taken) == list(range(100))
        last = takers.submit(backlog.get)
        backlog.close()
        assert last.result() is None
