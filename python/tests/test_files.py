"""Model files between Python, R and the command line. The test with R needs its package installed."""

import subprocess

import indexfit
import numpy as np
import pandas as pd
import pytest
from indexfit import IndexClassifier, IndexRegressor


def read(path):
    return pd.read_csv(path, float_precision="round_trip")


def test_every_language_opens_the_others_models(root, command_line, tmp_path):
    data = root / "examples" / "churn.csv"
    table = read(data)
    X = table.drop(columns=["customer", "left"])
    python = IndexClassifier(link="z").fit(X, table.left)
    python.save(tmp_path / "python.json")
    command_line("fit", data, "--family=binomial", "--link=z", "-o", tmp_path / "shell.json")
    script = """
        library(indexfit)
        churn <- read.csv(commandArgs(TRUE))
        fit <- indexfit(left ~ . - customer, churn, binomial, link = "z")
        write_indexfit(fit, "r.json")
        models <- list(r = fit, python = read_indexfit("python.json"), shell = read_indexfit("shell.json"))
        write.csv(sapply(models, function(model) sprintf("%.17g", predict(model, churn))), "r.csv")
    """
    (tmp_path / "languages.R").write_text(script)
    subprocess.run(["Rscript", "languages.R", data], cwd=tmp_path, check=True)

    expected = python.predict_proba(X)[:, 1]
    for name in ("python", "r", "shell"):
        loaded = indexfit.load(tmp_path / f"{name}.json")
        assert list(loaded.classes_) == ["no", "yes"]
        np.testing.assert_array_equal(loaded.predict_proba(table)[:, 1], read(tmp_path / "r.csv")[name])
        np.testing.assert_allclose(loaded.predict_proba(table)[:, 1], expected, rtol=1e-9)
    for name in ("python", "r"):
        command_line("predict", tmp_path / f"{name}.json", data, "-o", tmp_path / "shell.csv")
        np.testing.assert_array_equal(read(tmp_path / "shell.csv").prediction, read(tmp_path / "r.csv")[name])


@pytest.mark.parametrize("classes", [[False, True], [-1, 7], ["01", "1"], [1.0, 2.0]])
def test_classes_come_back_as_they_were(classes, tmp_path):
    X = np.random.default_rng(0).normal(size=(60, 2))
    model = IndexClassifier(link="z").fit(X, np.array(classes)[(X[:, 0] > 0).astype(int)])
    model.save(tmp_path / "model.json")
    loaded = indexfit.load(tmp_path / "model.json")
    assert repr(loaded.classes_.tolist()) == repr(classes)
    np.testing.assert_array_equal(loaded.predict(X), model.predict(X))


def test_a_loaded_model_has_its_options_and_finds_its_offset_by_name(trial, tmp_path):
    X, y = trial
    known = pd.Series(np.arange(len(y)), name="baseline")
    model = IndexRegressor(link="z", robust=True, seed=4).fit(X, y + known, offset=known)
    model.save(tmp_path / "model.json")
    loaded = indexfit.load(tmp_path / "model.json")
    assert loaded.get_params() == model.get_params()
    np.testing.assert_allclose(loaded.predict(X.assign(baseline=known).iloc[:, ::-1]), y + known, atol=0.5)


def test_an_edited_file_is_refused(trial, tmp_path):
    path = tmp_path / "model.json"
    IndexRegressor(link="z").fit(*trial).save(path)
    path.write_text(path.read_text().replace('"dose"', '"dosis"'))
    with pytest.raises(ValueError, match="model.json: its values do not match its checksum"):
        indexfit.load(path)
