import html

import indexfit
import numpy as np
import pytest
from indexfit import IndexClassifier, IndexRegressor
from sklearn.linear_model import LogisticRegression


@pytest.fixture
def model(trial):
    return IndexRegressor(link="z", shrink="none").fit(*trial)


def test_intervals_have_the_width_of_the_planted_noise(model, trial):
    X, y = trial
    lower, upper = model.predict_interval(X, 0.9).T
    assert np.median(upper - lower) == pytest.approx(2 * 1.645 * 0.1, rel=0.25)
    # A site's mean rests on about 100 rows.
    lower, upper = model.predict_interval(X, 0.9, kind="confidence").T
    assert np.min(upper - lower) == pytest.approx(2 * 1.645 * 0.01, rel=0.25)


def test_frames_keep_the_index_of_their_rows(model, trial):
    X = trial[0].iloc[[7, 3]]
    assert list(model.predict_frame(X, outside=True).outside.items()) == [(7, 0), (3, 0)]
    assert model.gradients(X).dose.to_dict() == pytest.approx({7: 2, 3: 2}, abs=0.02)


def test_a_straight_classifier_is_logistic_regression(trial):
    X, _ = trial
    X = X[["dose"]]
    y = np.where(X.dose + np.random.default_rng(1).logistic(size=len(X)) > 0, "Yes", "no")
    model = IndexClassifier(link="z", shrink="none").fit(X, y)
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-4)
    np.testing.assert_array_equal(model.predict(X), reference.predict(X))


def test_the_summary_and_the_report_show_themselves(model, trial):
    assert repr(model.summary()).startswith("Single-index model for y: 300 rows")
    report = model.report(*trial)
    assert "<svg" in report.html
    assert html.escape(report.html) in report._repr_html_()


def test_plots_show_the_planted_effects(model, trial):
    assert [axes.get_title() for axes in model.plot().axes] == ["Importance", "Index"]
    site, dose = model.plot(*trial, which="dependence").axes
    np.testing.assert_allclose(np.diff(site.lines[0].get_xdata()), [3, 5], atol=0.05)
    assert np.polyfit(*dose.lines[0].get_data(), 1)[0] == pytest.approx(2, abs=0.02)
    with pytest.raises(ValueError, match="labelled rows"):
        model.plot(which="dependence")


def test_a_relative_path_follows_the_working_folder(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.to_onnx("model.onnx", columns=True)
    assert b"dose" in (tmp_path / "model.onnx").read_bytes()


def test_the_cubic_hermite_polynomial_has_exponent_3():
    assert indexfit.analyse_link("z^3-3*z")["exponent"] == 3
    assert indexfit.analyse_link("-z^2", features=50)["exponent"] == 2


def test_a_simulation_without_noise_follows_its_truth():
    X, y, truth = indexfit.simulate(rows=50, features=4, link="abs", noise_size=0)
    assert X.shape == (50, 4)
    np.testing.assert_allclose(truth.predict(X), y, atol=1e-12)
    assert np.corrcoef(np.abs(X @ truth.weights_.index1), y)[0, 1] == pytest.approx(1)


def test_phase_retrieval_finds_a_planted_signal_and_doubts_unrelated_magnitudes():
    random = np.random.default_rng(0)
    masks = np.exp(2j * np.pi * random.random((6, 4, 5)))
    image = random.normal(size=(4, 5)) + 1j * random.normal(size=(4, 5))
    found = indexfit.phase_retrieval(masks, abs(np.fft.fft2(masks * image)) ** 2, masks=True, squared=True)
    assert found.recovered
    np.testing.assert_allclose(found.signal * image[0, 0] / found.signal[0, 0], image, atol=1e-4)
    np.testing.assert_allclose(abs(found.signal), abs(image), atol=1e-4)

    operator = random.normal(size=(80, 5))
    magnitudes = np.column_stack([abs(operator @ np.arange(5)), random.exponential(size=80)])
    with pytest.warns(indexfit.IndexfitWarning, match="1 signal may be wrong"):
        found = indexfit.phase_retrieval(operator, magnitudes, seed=1)
    assert (found.recovered, list(found.figures.recovered)) == (False, [True, False])
    np.testing.assert_allclose(found.signal[:, 0], np.arange(5), atol=1e-4)
