"""The kinds of data that a fit takes. Expected values are planted, or come from least squares."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from indexfit import IndexClassifier, IndexfitNote, IndexfitWarning, IndexRegressor, InvalidInputError
from scipy import sparse


def straight(**options):
    return IndexRegressor(link="z", shrink="none", **options)


def test_a_categorical_keeps_its_order_and_loses_unused_levels(trial):
    X, y = trial
    X["site"] = pd.Categorical(X.site, ["west", "south", "north", "east"])
    effects = straight().fit(X, y).effects_
    assert list(effects.level[1:]) == ["north", "east"]
    assert set(effects.reference[1:]) == {"south"}
    np.testing.assert_allclose(effects.estimate, [2, -5, -8], atol=0.05)


def test_every_container_gives_least_squares(trial):
    X, y = trial
    dummies = pd.get_dummies(X, drop_first=True).to_numpy(float)
    design = np.column_stack([np.ones(len(y)), dummies])
    expected = design @ np.linalg.lstsq(design, y, rcond=None)[0]
    polars = pl.DataFrame(X.to_dict("list"))
    containers = [
        X,
        X.convert_dtypes(),
        X.to_numpy(),
        X.to_numpy().tolist(),
        pd.get_dummies(X, drop_first=True),
        polars,
        polars.cast({"site": pl.Categorical}),
        polars.cast({"site": pl.Enum(["south", "east", "north"])}),
        np.asfortranarray(dummies),
        dummies.astype(">f8"),
        sparse.csc_array(dummies),
    ]
    for data in containers:
        np.testing.assert_allclose(straight().fit(data, y).predict(data), expected, atol=1e-4, err_msg=str(type(data)))


def test_a_long_table_keeps_its_rows_in_order(trial):
    X, y = trial
    model = straight().fit(X, y)
    np.testing.assert_allclose(model.predict(pd.concat([X] * 250)), np.tile(model.predict(X), 250), rtol=1e-12)


def test_a_wide_sparse_matrix_fits_as_its_dense_copy_does():
    X = sparse.random(400, 150, density=0.05, random_state=0, format="coo")
    y = X @ np.arange(150.0)
    doubled = sparse.coo_array((np.r_[X.data, X.data] / 2, (np.r_[X.row, X.row], np.r_[X.col, X.col])), X.shape)
    np.testing.assert_array_equal(straight().fit(doubled, y).predict(X), straight().fit(X.toarray(), y).predict(X))


def test_numbers_are_numbers_whatever_their_name_unless_they_are_named_as_codes():
    X = pd.DataFrame({"user_id": np.arange(60), "zip": np.arange(60) % 3, "y": np.arange(60) % 7})
    y = X.user_id + X.zip**2 + X.y
    assert straight().fit(X, y).summary_["features"] == ["user_id", "zip", "y"]
    assert straight(categorical=[1]).fit(X, y).summary_["features"] == ["user_id", "zip=1", "zip=2", "y"]


def test_text_stays_text(trial):
    X, y = trial
    X = X.replace({"north": "NA", "south": "=süd", "east": '東, "a"'}).rename(columns={"site": 'site, "x"'})
    model = straight(reference={'site, "x"': "NA"}).fit(X, y)
    assert list(model.effects_.level[1:]) == ["=süd", '東, "a"']
    np.testing.assert_allclose(model.effects_.estimate, [2, 5, -3], atol=0.05)


def test_identifiers_and_dates_are_left_out_with_a_note(trial):
    X, y = trial
    X = X.assign(patient=[f"P{i}" for i in range(len(y))], day=pd.date_range("2020-01-01", periods=len(y)))
    with pytest.warns(IndexfitNote) as notes:
        model = straight().fit(X, y)
    assert [str(note.message).split(":")[0] for note in notes] == [f'Left out the column "{c}"' for c in X.columns[2:]]
    assert list(model.feature_importances_ > 0) == [True, True, False, False]


def test_gaps_and_new_levels_get_a_prediction_unless_that_is_turned_off(trial):
    X, y = trial
    new = pd.DataFrame({"dose": [None, 0, 0], "site": ["north", "moon", "north"]})
    with pytest.warns(IndexfitNote, match="imputed|average level"):
        assert np.isfinite(straight().fit(X, y).predict(new)).all()
    with pytest.warns(IndexfitNote, match="No prediction"):
        assert list(np.isnan(straight(missing="drop", unseen="empty").fit(X, y).predict(new))) == [True, True, False]
    with pytest.raises(InvalidInputError, match="row 1: a gap"):
        IndexClassifier(link="z", missing="drop").fit(X, y % 1 > 0.5).predict(new)


def test_weights_give_weighted_least_squares(trial):
    X, y = trial
    weights = np.where(X.site == "south", 9.0, 1.0)
    slope = np.polyfit(X.dose, y, 1, w=np.sqrt(weights))[0]
    for role in ({"sample_weight": weights}, {"counts": weights}):
        assert straight().fit(X[["dose"]], y, **role).effects_.estimate[0] == pytest.approx(slope, rel=1e-4)


def test_groups_widen_the_errors_of_a_column_that_they_share():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(40), 10)
    X = random.normal(size=(40, 1))[groups]
    y = X[:, 0] + random.normal(size=40)[groups] + 0.1 * random.normal(size=400)
    errors = [straight().fit(X, y, groups=named).effects_.standardError[0] for named in (None, groups + 2**60)]
    assert errors[1] / errors[0] == pytest.approx(np.sqrt(10), rel=0.2)


def test_an_offset_scales_a_rate_and_must_be_given_again(trial):
    X, _ = trial
    years = np.linspace(1, 9, len(X))
    y = np.random.default_rng(0).poisson(years * np.exp(0.5 * X.dose))
    model = straight(family="poisson").fit(X, y, offset=np.log(years))
    assert model.predict(X, offset=np.log(years)).sum() == pytest.approx(y.sum(), rel=1e-5)
    assert model.transform(X).shape == (len(X), 1)
    with pytest.raises(InvalidInputError, match="Give offset="):
        model.predict(X)


def test_a_mask_is_an_array():
    X = np.random.default_rng(0).normal(size=(300, 3))
    model = IndexRegressor(model="network", mask=[[True, False, True]]).fit(X, np.maximum(X[:, 0] + X[:, 2], 0))
    np.testing.assert_allclose(model.weights_.index1, [0.5**0.5, 0, 0.5**0.5], atol=1e-3)


def test_bad_input_raises_the_engines_message(trial):
    X, y = trial
    with pytest.raises(InvalidInputError, match='--model cannot be "mutli". Did you mean "multi"'):
        IndexRegressor(model="mutli").fit(X, y)
    with pytest.raises(InvalidInputError, match="Use IndexClassifier"):
        IndexRegressor().fit(X, X.site)
    with pytest.raises(InvalidInputError, match="X has 300 rows, but y has 299"):
        IndexClassifier().fit(X, y.to_numpy()[1:] > 0)
    X.loc[6, "dose"] = np.inf
    with pytest.raises(ValueError, match='X, row 7, column "dose": "Infinity" is infinite'):
        IndexRegressor().fit(X, y)


def test_the_warnings_of_a_fit_point_at_the_caller():
    random = np.random.default_rng(0)
    with pytest.warns(IndexfitWarning, match="better than a constant") as caught:
        IndexRegressor().fit(random.normal(size=(100, 2)), random.normal(size=100))
    assert caught[0].filename == __file__


def test_a_masked_value_is_a_gap():
    X = np.ma.masked_equal([[1], [2], [-999], [3], [4]] * 5, -999)
    y = np.ma.masked_equal([2, 4, 0, 6, -999] * 5, -999)
    with pytest.warns(IndexfitNote, match="Dropped 10 of 25 rows"):
        assert straight(missing="drop").fit(X, y).effects_.estimate[0] == pytest.approx(2, rel=1e-4)
