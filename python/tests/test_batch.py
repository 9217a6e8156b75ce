"""`analyze_batch`, threads and processes."""

import functools
import multiprocessing
import os
import pickle
import signal
import threading

import dask.bag
import pytest
from dask.distributed import Client, LocalCluster

import kosoado
from support import LEXICON, ROOT, STORY, circles

TEXTS = [STORY, "", "本を読んだ。", "昨日は何を食べた？"]


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_a_batch_gives_the_answers_of_single_calls_in_order(threads):
    documents = [*TEXTS, [{"speaker": "母", "text": "帰った？"}]]
    trees = [kosoado.parse(document) for document in documents]
    expected = [(tree, kosoado.zero_anaphora(tree, runners_up=1), kosoado.coreference(tree)) for tree in trees]
    for given in (iter(documents), trees):
        analyses = kosoado.analyze_batch(given, runners_up=1, threads=threads)
        assert [(one.tree, one.predicates, one.links) for one in analyses] == expected
    assert kosoado.analyze_batch([]) == []


class Interrupted(Exception):
    pass


def test_other_threads_run_during_a_batch_and_a_signal_stops_it():
    """The batch would take hours. It ends only if another thread gets the GIL meanwhile, and sends a signal."""

    def interrupt(*_):
        raise Interrupted

    def documents():
        yield from [STORY * 100] * 200_000
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGUSR1]).start()

    kosoado.analyze("")
    before = signal.signal(signal.SIGUSR1, interrupt)
    with pytest.raises(Interrupted):
        kosoado.analyze_batch(documents())
    signal.signal(signal.SIGUSR1, before)
    assert kosoado.analyze("本を読んだ。").predicates


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_does_not_wait_for_its_parents_threads():
    large = functools.partial(kosoado.analyze, model=ROOT / "models/anaphora-large.bin")
    calls = [(kosoado.analyze_batch, TEXTS), (kosoado.parse, STORY), (large, "本を読んだ。")]
    expected = [function(argument) for function, argument in calls]
    with multiprocessing.get_context("fork").Pool(1) as children:
        assert [children.apply(function, [argument]) for function, argument in calls] == expected


def test_results_pickle_and_still_draw_themselves():
    tree, actions = kosoado.parse(STORY), kosoado.Actions.from_lexicon(LEXICON)
    predicates, links = kosoado.zero_anaphora(tree, explain=True), kosoado.coreference(tree)
    drawn = [
        predicates,
        links,
        kosoado.fill_omissions(tree, predicates, pronouns=links),
        kosoado.analyze(STORY),
        kosoado.find_expressions("😀赤い丸", circles()),
        kosoado.understand("少し右に動かして", circles(), actions=actions),
    ]
    others = [
        tree,
        tree.sentences,
        kosoado.resolve("赤", circles(), explain=True),
        kosoado.describe(["red"], circles()),
    ]
    assert pickle.loads(pickle.dumps(drawn + others)) == drawn + others
    assert [one._repr_html_() for one in pickle.loads(pickle.dumps(drawn))] == [one._repr_html_() for one in drawn]


def test_functions_pickle_with_their_models():
    trained = (ROOT / "tests/fixtures/released/e2f8eb1/german-colours-from-built-in.model").read_bytes()
    model = kosoado.ReferenceModel.from_bytes(trained).with_lexicon("RED: zorp").with_lexicon("BLUE: zorp")
    actions = kosoado.Actions.from_lexicon(LEXICON).with_lexicon("action delete: zap")
    understand = functools.partial(kosoado.understand, scene=circles(), model=model, actions=actions)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(understand))))
    [clause] = copy("zap the zorp one")
    assert (clause.action, clause.arguments[0].ids) == ("delete", ["blue"])
    assert [clause] == understand("zap the zorp one")
    with pytest.raises(TypeError, match="send its scene"):
        pickle.dumps(kosoado.Dialogue(circles()))


def test_dask_spreads_the_work_and_brings_back_errors():
    cluster = LocalCluster(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        texts = dask.bag.from_sequence(TEXTS * 2, npartitions=4)
        assert texts.map_partitions(kosoado.analyze_batch).compute() == kosoado.analyze_batch(TEXTS * 2)

        # The tree goes from one worker to the other.
        first, second = client.nthreads()
        tree = client.submit(kosoado.parse, STORY, workers=[first])
        predicates = client.submit(kosoado.zero_anaphora, tree, workers=[second])
        assert predicates.result() == kosoado.analyze(STORY).predicates

        with pytest.raises(kosoado.KosoadoError, match="green") as raised:
            client.submit(kosoado.describe, ["green"], circles()).result()
        assert raised.value.code == "unknown_id"
