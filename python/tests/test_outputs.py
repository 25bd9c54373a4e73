"""Three or more classes, and several responses. Expected values are planted, or come from scikit-learn's own fits."""

import datetime
import enum

import indexfit
import numpy as np
import pandas as pd
import polars as pl
import pytest
from indexfit import IndexClassifier, IndexRegressor, InvalidInputError
from sklearn.linear_model import LinearRegression, LogisticRegression

PLAIN = {"link": "z", "shrink": "none"}
X = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2)), columns=["dose", "age"])
NOISE = np.random.default_rng(1).gumbel(size=(300, 3))
CODES = (X.to_numpy() @ [[0, 1, -1], [0, 1, 1]] + NOISE).argmax(axis=1)
Y = pd.DataFrame({"lift, N": 2 * X.dose + 0.1 * NOISE[:, 0], "drag": 100 - 30 * X.age + NOISE[:, 1]})

Mode = enum.Enum("Mode", ["walk", "bus", "car"])


def test_straight_classes_are_multinomial_logistic_regression(tmp_path):
    y = np.array(["walk", "bus", "car"])[CODES]
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)
    IndexClassifier(**PLAIN).fit(X, y).save(tmp_path / "model.json")
    model = indexfit.load(tmp_path / "model.json")
    assert list(model.classes_) == ["bus", "car", "walk"]
    np.testing.assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-4)
    np.testing.assert_array_equal(model.predict(X), reference.predict(X))

    lower, upper = np.moveaxis(model.predict_interval(X, kind="confidence"), -1, 0)
    assert ((lower < reference.predict_proba(X)) & (reference.predict_proba(X) < upper)).all()
    # The probabilities add up to 1, so their changes add up to 0.
    np.testing.assert_allclose(model.effects_.groupby("column").estimate.sum(), 0, atol=1e-9)
    assert {axes.get_ylabel() for axes in model.plot(X, y, which="dependence", response="car").axes} == {
        "probability of y = car"
    }
    with pytest.raises(InvalidInputError, match='no response or class "cars". Did you mean "car"'):
        model.plot(X, y, response="cars")


@pytest.mark.parametrize(
    "labels",
    [
        pd.Series([10, -1, 2]),
        pd.Series([10, -1, 2], dtype=object),
        pd.Series(["NA", "1", "01"]),
        pd.Series(["a", 1, 2.5]),
        pd.Series(list(Mode)),
        pd.Series(pd.cut([1, 2, 3], 3)),
        pd.Series([datetime.date(2020, month, 1) for month in (3, 1, 2)]),
        pl.Series(["b", "c", "a"], dtype=pl.Enum(["c", "b", "a"])),
    ],
    ids=lambda labels: repr(labels[0]),
)
def test_labels_of_any_type_come_back_as_they_were(labels):
    expected = LogisticRegression(C=np.inf, tol=1e-10).fit(X, CODES).predict(X)
    assert list(IndexClassifier(**PLAIN).fit(X, labels[CODES]).predict(X)) == list(labels[expected])


@pytest.mark.parametrize("y", [Y, Y.to_numpy(), Y.to_numpy().tolist(), pl.DataFrame(Y.to_dict("list"))], ids=type)
def test_straight_responses_are_least_squares_on_each(y, tmp_path):
    IndexRegressor(**PLAIN).fit(X, y).save(tmp_path / "model.json")
    model = indexfit.load(tmp_path / "model.json")
    np.testing.assert_allclose(model.predict(X), LinearRegression().fit(X, Y).predict(X), atol=1e-3)
    assert "<svg" in model.report(X, y).html


def test_each_response_has_its_own_results():
    model = IndexRegressor(**PLAIN).fit(X, Y)
    effects = model.effects_.set_index(["response", "column"]).estimate
    assert (effects["lift, N", "dose"], effects["drag", "age"]) == pytest.approx((2, -30), rel=0.01)
    np.testing.assert_allclose(model.gradients(X).age_drag, -30, rtol=0.01)
    lower, upper = np.moveaxis(model.predict_interval(X, 0.8), -1, 0)
    np.testing.assert_allclose(((lower < Y) & (Y < upper)).mean(), 0.8, atol=0.08)
    assert model.report(X, Y.iloc[:, ::-1]).html == model.report(X, Y).html
    with pytest.raises(InvalidInputError, match="Give a column for each of"):
        model.report(X, Y.drag)


def test_a_family_that_does_not_suit_is_refused():
    with pytest.raises(InvalidInputError, match="Use IndexClassifier"):
        IndexRegressor(family="multinomial").fit(X, CODES)
    with pytest.raises(InvalidInputError, match='family="binomial". Leave it out'):
        IndexClassifier(family="binomial").fit(X, CODES)
    with pytest.raises(InvalidInputError, match="gaussian"):
        IndexRegressor(family="gamma").fit(X, Y.abs())


@pytest.mark.parametrize(
    "options, shape", [({"outputs": 3}, (50, 3)), ({"family": "multinomial", "outputs": 4}, (50,))]
)
def test_a_simulation_parts_its_features_from_its_responses(options, shape):
    features, y, truth = indexfit.simulate(rows=50, features=4, **options)
    assert (features.shape, y.shape, truth.predict(features).shape) == ((50, 4), shape, shape)


def test_simulated_successes_follow_their_probabilities():
    features, y, truth = indexfit.simulate(rows=50, features=4, family="binomial", trials=10_000)
    np.testing.assert_allclose(y / 10_000, truth.predict(features), atol=0.02)
