import subprocess
from pathlib import Path

import indexfit
import matplotlib
import numpy as np
import pandas as pd
import pytest

matplotlib.use("agg")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def concrete(root):
    table = pd.read_csv(root / "examples" / "concrete.csv", float_precision="round_trip")
    return table.iloc[:, :-1], table.iloc[:, -1]


@pytest.fixture
def trial():
    """y = 2 dose + 5 at the site south - 3 at the site east, with noise of 0.1."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"dose": random.normal(size=300), "site": random.choice(["north", "south", "east"], 300)})
    return X, 2 * X.dose + X.site.map({"north": 0, "south": 5, "east": -3}) + 0.1 * random.normal(size=300)


@pytest.fixture(scope="session")
def command_line():
    """Runs the package's own jar as the command line."""
    jar = Path(indexfit.__file__).parent / "java" / "indexfit.jar"

    def run(*arguments):
        subprocess.run(["java", "-XX:+UseSerialGC", "-jar", jar, *arguments, "--quiet"], check=True)

    return run


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    from indexfit.spark import jar
    from pyspark.sql import SparkSession

    settings = {
        "spark.jars": jar(),
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dindexfit.kernels=scalar",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as started:
            yield started
