import numpy as np
import pytest
from indexfit import EngineError, IndexRegressor
from indexfit.spark import IndexRegression, IndexRegressionModel
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.linalg import Vectors


def predictions(table):
    return [row.prediction for row in table.select("prediction").collect()]


def test_a_saved_pipeline_predicts_as_least_squares_does(spark, root, concrete, tmp_path):
    X, y = concrete
    table = spark.read.csv(str(root / "examples" / "concrete.csv"), header=True, inferSchema=True)
    assembler = VectorAssembler(inputCols=list(X.columns), outputCol="features")
    regression = IndexRegression(labelCol=y.name, link="z")
    Pipeline(stages=[assembler, regression]).fit(table, {regression.shrink: "none"}).save(str(tmp_path / "fitted"))
    fitted = PipelineModel.load(str(tmp_path / "fitted"))

    design = np.column_stack([np.ones(len(y)), X])
    expected = design @ np.linalg.lstsq(design, y, rcond=None)[0]
    np.testing.assert_allclose(predictions(fitted.transform(table)), expected, atol=1e-3)
    np.testing.assert_allclose(fitted.stages[1].to_sklearn().predict(X), expected, atol=1e-3)
    stage = IndexRegressionModel.of(IndexRegressor(link="z", shrink="none").fit(X, y))
    np.testing.assert_allclose(predictions(stage.transform(assembler.transform(table))), expected, atol=1e-3)


def test_trials_and_several_responses_reach_the_stage(spark):
    rows = [(Vectors.dense(k % 2), 1.0 + 5 * (k % 2) + k % 4 // 2, 10.0 - k % 4) for k in range(40)]
    table = spark.createDataFrame(rows, "features label other".split()).coalesce(1)
    plain = IndexRegression(link="z", shrink="none")
    both = plain.copy().setParams(otherLabelCols=["other"], outputsCol="means").fit(table)
    # With one feature of two values, each prediction is a mean or a share among the rows that have that value.
    np.testing.assert_allclose(both.transform(table).first().means, [1.5, 9], rtol=1e-4)
    np.testing.assert_allclose(both.to_sklearn().predict([[1]]), [[6.5, 8]], rtol=1e-4)
    shares = plain.copy().setParams(family="binomial", trialsCol="other").fit(table)
    np.testing.assert_allclose(shares.to_sklearn().predict([[0], [1]]), [3 / 18, 13 / 16], rtol=1e-4)


def test_params_come_from_the_java_stage_and_survive_a_save(spark, tmp_path):
    IndexRegression(model="network", keep=40, linear=["age"]).setSeed(2**40).save(str(tmp_path / "stage"))
    loaded = IndexRegression.load(str(tmp_path / "stage"))
    assert (loaded.getKeep(), loaded.getLinear(), loaded.getSeed(), loaded.getTerms()) == ("40", ["age"], 2**40, 0)
    assert "poisson" in loaded.explainParam("family")
    with pytest.raises(ValueError, match="There is no param famly"):
        IndexRegression(famly="poisson")


def test_spark_connect_is_refused(monkeypatch):
    monkeypatch.setenv("SPARK_CONNECT_MODE_ENABLED", "1")
    with pytest.raises(EngineError, match="Spark Connect"):
        IndexRegression()
