from collections import Counter

from recamara.gateway import dice


def test_every_face_comes_from_as_many_numbers_and_the_rest_are_thrown_again(monkeypatch):
    last_whole = 2**64 - 2**64 % 100
    monkeypatch.setattr(dice, "_drawn", [*range(last_whole - 200, 2**64)])
    assert Counter(dice.fair_die(100) for _ in range(200)) == dict.fromkeys(range(1, 101), 2)
    assert dice._drawn == []


def test_no_number_is_used_twice_however_many_batches_it_takes():
    ids = [dice.fair_die(2**52) for _ in range(2_000)]
    assert len(set(ids)) == len(ids)
    assert all(1 <= each <= 2**52 for each in ids)
