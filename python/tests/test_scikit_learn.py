import pickle

import numpy as np
import pytest
from indexfit import IndexClassifier, IndexRegressor
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks


@parametrize_with_checks([IndexRegressor(), IndexClassifier()])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_a_grid_search_in_worker_processes_finds_the_planted_link():
    X = np.random.default_rng(0).normal(size=(300, 3))
    pipeline = make_pipeline(StandardScaler(), IndexRegressor())
    search = GridSearchCV(pipeline, {"indexregressor__link": ["z", "square"]}, cv=2, n_jobs=2, error_score="raise")
    search.fit(X, (X[:, 0] - X[:, 1]) ** 2)
    assert search.best_params_ == {"indexregressor__link": "square"}
    assert search.best_score_ > 0.99


def test_the_indices_feed_a_later_step(trial):
    X, y = trial
    pipeline = make_pipeline(IndexRegressor(link="z"), LinearRegression()).set_output(transform="pandas").fit(X, y)
    assert list(pipeline[:1].transform(X).columns) == ["index1"]
    assert pipeline.score(X, y) > 0.999


def test_a_clone_and_a_pickle_predict_the_same(trial):
    X, y = trial
    model = IndexRegressor(reference={"site": "south"}, linear=["site"], seed=3).fit(X, y)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))
    np.testing.assert_array_equal(clone(model).fit(X, y).predict(X), model.predict(X))


def test_columns_in_another_order_are_refused(trial):
    X, y = trial
    with pytest.raises(ValueError, match="same order"):
        IndexRegressor(link="z").fit(X, y).predict(X[["site", "dose"]])
