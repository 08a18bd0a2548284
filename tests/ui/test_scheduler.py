from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from agfrr.ui.scheduler import Lane, Scheduler, TooLargeError

PATIENCE = 30


class HeldUpError(Exception):
    pass


def give_up():
    raise HeldUpError


@contextmanager
def long_job(scheduler, memory=0):
    """Another visitor's job, which has a core and is in the middle of a step."""
    running, over = Event(), Event()

    def work():
        with scheduler.admit(memory, give_up) as take_turns:
            take_turns()
            running.set()
            over.wait(PATIENCE)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(work)
        assert running.wait(PATIENCE)
        try:
            yield
        finally:
            over.set()


def test_a_short_job_never_waits_for_a_long_one_but_a_long_one_does():
    scheduler = Scheduler(slots=1, memory=10, turn=0)
    with long_job(scheduler):
        scheduler.turn = PATIENCE
        with scheduler.admit(1, give_up) as take_turns:
            take_turns()
            scheduler.turn = 0
            with pytest.raises(HeldUpError):
                take_turns()


def test_long_jobs_take_turns():
    scheduler, stepped = Scheduler(slots=1, memory=10, turn=0), [Event(), Event()]

    def work(number):
        """Ends only if the other job gets a turn while this one is still going."""
        with scheduler.admit(0, lambda: None) as take_turns:
            for _ in range(100 * PATIENCE):
                take_turns()
                stepped[number].set()
                if stepped[1 - number].wait(0.01):
                    return True
        return False

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(work, (0, 1)))


def test_a_job_within_a_job_does_not_wait_for_itself():
    scheduler, steps = Scheduler(slots=1, memory=10, turn=0), []
    with scheduler.admit(0, give_up) as outer, scheduler.admit(0, give_up) as inner:
        for take_turns in (outer, inner, outer):
            take_turns()
            steps.append(take_turns)
    assert len(steps) == 3


def test_a_job_waits_for_memory_and_gets_it_once_it_is_free():
    scheduler = Scheduler(slots=2, memory=10, turn=0)
    with long_job(scheduler, memory=6), pytest.raises(HeldUpError), scheduler.admit(6, give_up):
        pytest.fail("There is no room for both.")
    with scheduler.admit(10, give_up) as take_turns:
        assert callable(take_turns)


def test_a_job_that_can_never_fit_is_refused_before_it_starts():
    scheduler = Scheduler(slots=1, memory=2**30)
    with pytest.raises(TooLargeError, match=r"3\.0 GB"), scheduler.admit(3 * 2**30, give_up):
        pytest.fail("It started.")


def test_a_run_waits_for_the_one_before_it_but_only_for_its_lead():
    def is_let_in(lane, seconds):
        entered = Event()
        Thread(target=lane.follow()(entered.set), daemon=True).start()
        return entered, entered.wait(seconds)

    with (lane := Lane(lead=60)).follow():
        second, at_once = is_let_in(lane, 0.1)
    assert not at_once
    assert second.wait(30)
    with (lane := Lane(lead=0.01)).follow():
        assert is_let_in(lane, 30)[1]
