"""The life of the Java process."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from indexfit import EngineError, IndexRegressor, InvalidInputError, _engine


@pytest.fixture
def model(trial):
    return IndexRegressor(link="z").fit(*trial)


def engine_pid():
    return _engine._engine().process.child.pid


def long_fit():
    """It would take many minutes."""
    X = np.random.default_rng(0).normal(size=(20_000, 100))
    IndexRegressor(model="network", terms=500, threads=1).fit(X, np.sin(3 * X).sum(axis=1))


def test_one_process_serves_threads_and_more_models_than_it_keeps(model, trial):
    X, _ = trial
    pid, expected, pickled = engine_pid(), model.predict(X), pickle.dumps(model)
    copies = [pickle.loads(pickled) for _ in range(20)]
    for copy in copies:
        copy._file.key = None
    with ThreadPoolExecutor(4) as pool:
        for predicted in pool.map(lambda copy: copy.predict(X), copies + [model]):
            np.testing.assert_array_equal(predicted, expected)
    assert engine_pid() == pid


@pytest.mark.parametrize("failure", [KeyboardInterrupt, EngineError])
def test_ctrl_c_or_a_crash_ends_a_fit_and_the_next_call_works(model, trial, failure):
    expected, pid = model.predict(trial[0]), engine_pid()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sent = (os.getpid(), signal.SIGINT) if failure is KeyboardInterrupt else (pid, signal.SIGKILL)
    threading.Timer(0.5, os.kill, sent).start()
    with pytest.raises(failure):
        long_fit()
    signal.signal(signal.SIGINT, handler)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    np.testing.assert_array_equal(model.predict(trial[0]), expected)


def predict_in_worker(model, X):
    return model.predict(X), engine_pid()


def test_a_fork_has_an_engine_of_its_own(model, trial):
    pid = engine_pid()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        predicted, own = pool.apply(predict_in_worker, (model, trial[0]))
    np.testing.assert_array_equal(predicted, model.predict(trial[0]))
    assert own != pid == engine_pid()


def test_the_engine_ends_with_a_parent_that_is_killed():
    # The engine inherits one more end of the parent's output, which closes only when both have ended.
    script = """if True:
        import functools, os, runpy, subprocess, sys
        subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
        engine = runpy.run_path(sys.argv[1])
        print("model" in engine["run"](["options"]).output, flush=True)
        os.kill(os.getpid(), 9)
    """
    ended = subprocess.run([sys.executable, "-c", script, _engine.__file__], stdout=subprocess.PIPE, timeout=120)
    assert (ended.stdout, ended.returncode) == (b"True\n", -9)


def test_without_java_the_error_says_what_to_install(trial, monkeypatch, tmp_path):
    monkeypatch.setattr(_engine, "_engines", {})
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EngineError, match="found no java on the PATH. Install a JDK 17 or later"):
        IndexRegressor().fit(*trial)


def test_a_table_beyond_the_heap_says_how_to_allow_more(monkeypatch):
    monkeypatch.setattr(_engine, "_engines", {})
    monkeypatch.setenv("JAVA_OPTS", "-Xmx16m")
    with pytest.raises((EngineError, InvalidInputError), match="needs more than the 1[56] MB .* JAVA_OPTS=-Xmx"):
        IndexRegressor().fit(np.zeros((50_000, 100)), np.zeros(50_000))
