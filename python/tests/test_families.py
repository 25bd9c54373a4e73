"""Straight fits against scikit-learn's own GLMs, and against planted values."""

import indexfit
import numpy as np
import pytest
from indexfit import IndexClassifier, IndexRegressor
from sklearn.linear_model import LogisticRegression, TweedieRegressor

PLAIN = {"link": "z", "shrink": "none"}


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def X(random):
    return random.normal(size=(500, 3))


@pytest.mark.parametrize("options, power", [({"family": "gamma"}, 2), ({"family": "tweedie", "power": 1.2}, 1.2)])
def test_gamma_and_tweedie(X, random, options, power):
    y = random.gamma(2, np.exp(X[:, 0]))
    reference = TweedieRegressor(power=power, alpha=0, tol=1e-10, solver="newton-cholesky").fit(X, y)
    np.testing.assert_allclose(IndexRegressor(**options, **PLAIN).fit(X, y).predict(X), reference.predict(X), rtol=1e-3)


def test_a_quantile_lies_above_that_share_of_the_rows(X, random):
    y = X[:, 0] + random.normal(size=len(X))
    predicted = IndexRegressor(family="quantile", quantile=0.9, link="z").fit(X, y).predict(X)
    assert np.mean(y < predicted) == pytest.approx(0.9, abs=0.02)


def test_trials_are_repeated_outcomes(X, random, tmp_path):
    trials = random.integers(1, 9, len(X))
    successes = random.binomial(trials, 1 / (1 + np.exp(-X[:, 0])))
    reference = LogisticRegression(C=np.inf, tol=1e-10)
    reference.fit(np.r_[X, X], np.repeat([1, 0], len(X)), np.r_[successes, trials - successes])
    IndexRegressor(family="binomial", **PLAIN).fit(X, successes, trials=trials).save(tmp_path / "model.json")
    model = indexfit.load(tmp_path / "model.json")
    np.testing.assert_allclose(model.predict(X), reference.predict_proba(X)[:, 1], atol=1e-4)
    assert "<svg" in model.report(X, successes, trials=trials).html
    with pytest.raises(ValueError, match="Give trials="):
        model.plot(X, successes)
    with pytest.raises(ValueError, match="Use IndexRegressor"):
        IndexClassifier().fit(X, successes > 1, trials=trials)
