from concurrent.futures import ThreadPoolExecutor

from tieout.store import Store


def test_several_new_states_can_be_opened_at_once(tmp_path):
    def count_watches(number):
        (folder := tmp_path / str(number)).mkdir()
        store = Store(folder)
        found = store.watches.of(None)
        store.close()
        return len(found)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(count_watches, range(6))) == [0] * 6
