"""Lags and grids. Expected values are planted, or come from least squares on columns that pandas shifts."""

import indexfit
import numpy as np
import pandas as pd
import pytest
from indexfit import IndexClassifier, IndexRegressor, InvalidInputError
from sklearn.linear_model import LinearRegression

PLAIN = {"link": "z", "shrink": "none"}


@pytest.fixture
def series():
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(300, 2)), columns=["light", "heat"])
    return X, (X.light.shift(fill_value=0) + 0.1 * random.normal(size=300)).rename("rate")


def test_lags_are_shifted_columns_within_each_group(series, tmp_path):
    X, y = series
    groups = np.arange(300) // 100
    shifted = X.assign(before=X.light.groupby(groups).shift(), own=y.groupby(groups).shift()).dropna()
    reference = LinearRegression().fit(shifted, y[shifted.index])
    expected = pd.Series(reference.predict(shifted), shifted.index).reindex(X.index)

    fitted = IndexRegressor(lags={"light": 2, "rate": 1}, **PLAIN).fit(X, y, groups=groups)
    fitted.save(tmp_path / "model.json")
    for model in (fitted, indexfit.load(tmp_path / "model.json")):
        assert (model.lags, model.n_features_in_) == ({"light": 2, "rate": 1}, 2)
        np.testing.assert_allclose(model.predict(X, history=y, groups=groups), expected, atol=1e-4)
        assert model.score(X, y, groups=groups) == pytest.approx(reference.score(shifted, y[shifted.index]))
        np.testing.assert_allclose(model.feature_importances_, [1, 0], atol=0.01)
        assert model.predict_frame(X, history=y, groups=groups, interval=0.9).lower.isna().sum() == 3
        with pytest.raises(InvalidInputError, match="history="):
            model.predict(X)


def test_the_first_rows_of_a_series_have_no_class(series):
    X, y = series
    labels = np.where(y > 0, "up", "down")
    model = IndexClassifier(lags={None: 2, "y": 2}, link="z").fit(X.to_numpy(), labels)
    assert list(model.predict(X.to_numpy(), history=labels)[:3]) == [None, None, labels[2]]
    assert model.score(X.to_numpy(), labels) > 0.9


def test_a_shape_finds_smooth_weights_that_few_rows_would_hide():
    random = np.random.default_rng(0)
    bump = np.outer(np.hanning(8), np.hanning(12)).ravel()
    X = random.normal(size=(80, 96))
    model = IndexRegressor(shape=(8, 12), link="z").fit(X, X @ bump + random.normal(size=80))
    assert model.summary_["options"]["shape"] == "8x12"
    assert model.weights_.index1 @ bump / np.linalg.norm(bump) > 0.97
