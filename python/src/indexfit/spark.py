"""The Spark ML stages, for PySpark. The driver and the executors need :func:`jar` in ``spark.jars``."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from pyspark.ml.param import Param, TypeConverters
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams
from pyspark.sql.utils import is_remote

from ._engine import JAVA, EngineError, InvalidInputError
from ._estimators import IndexClassifier, IndexRegressor, from_text

__all__ = ["IndexRegression", "IndexRegressionModel", "jar"]

_PACKAGE = "io.github.indexfit.spark"

# PySpark loads a saved pipeline's stages from the module that is named like their Java package.
sys.modules[_PACKAGE] = sys.modules[__name__]

_Self = TypeVar("_Self", bound="_Stage")

_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "BooleanParam": TypeConverters.toBoolean,
    "DoubleParam": TypeConverters.toFloat,
    "IntParam": TypeConverters.toInt,
    "LongParam": TypeConverters.toInt,
    "StringArrayParam": TypeConverters.toListString,
}


def jar() -> str:
    """The path of the jar that holds the stages."""
    return str(JAVA / "indexfit-spark.jar")


def _java(name: str) -> Any:
    """A class of the jar."""
    if is_remote():
        raise EngineError("The indexfit stages do not work over Spark Connect. Use classic Spark, with a master URL.")
    from py4j.java_gateway import JavaClass
    from pyspark.ml.util import _jvm

    found = getattr(_jvm(), f"io.github.indexfit.{name}")
    if not isinstance(found, JavaClass):
        raise EngineError('Spark lacks the indexfit jar. Start it with .config("spark.jars", indexfit.spark.jar()).')
    return found


class _Reader(JavaMLReader[Any]):
    @classmethod
    def _load_java_obj(cls, clazz: type[Any]) -> Any:
        return _java(f"spark.{clazz.__name__}")


class _Stage(JavaParams, JavaMLWritable, JavaMLReadable[Any]):
    """Takes its params from the Java stage, each with the usual setter and getter, such as ``setFamily``."""

    def _create_params_from_java(self) -> None:
        assert self._java_obj is not None
        for java in self._java_obj.params():
            converter = _CONVERTERS.get(java.getClass().getSimpleName(), str)
            setattr(self, java.name(), Param(self, java.name(), java.doc(), converter))
        self._params = None

    def _transfer_params_from_java(self) -> None:
        """Reads each value through its converter, which turns a Java array into a list."""
        assert self._java_obj is not None
        for param in self.params:
            java = self._java_obj.getParam(param.name)
            self._defaultParamMap[param] = _plain(param, self._java_obj.getDefault(java).get())
            if self._java_obj.isSet(java):
                self._paramMap[param] = _plain(param, self._java_obj.getOrDefault(java))

    def setParams(self: _Self, **params: Any) -> _Self:
        unknown = sorted(set(params) - {param.name for param in self.params})
        if unknown:
            raise InvalidInputError(f"There is no param {unknown[0]}. explainParams() lists them.")
        return self._set(**params)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        verb, param = name[:3], name[3:4].lower() + name[4:]
        if verb not in ("get", "set") or not isinstance(self.__dict__.get(param), Param):
            raise AttributeError(f"{type(self).__name__} has no attribute {name}")
        return (lambda: self.getOrDefault(param)) if verb == "get" else (lambda value: self._set(**{param: value}))

    @classmethod
    def read(cls) -> JavaMLReader[Any]:
        return _Reader(cls)


def _plain(param: "Param[Any]", value: Any) -> Any:
    return list(value) if param.typeConverter is TypeConverters.toListString else value


class IndexRegressionModel(_Stage, JavaModel):
    """A fitted index model as a stage. It predicts means, or the likeliest class. ``outputsCol`` holds all outputs."""

    def to_sklearn(self) -> IndexRegressor | IndexClassifier:
        """The same model, which needs no Spark to predict, summarise, plot or save."""
        assert self._java_obj is not None
        model = _java("internal.bridge.Bridge").unwrap(self._java_obj.toIndexModel())
        return from_text(_java("io.internal.model.ModelJson").write(model), "model")

    @classmethod
    def of(cls, model: IndexRegressor | IndexClassifier) -> "IndexRegressionModel":
        """A stage for a model that was fitted anywhere. Vectors must hold its features, in its order."""
        fitted = _java("io.internal.model.ModelJson").read(model._file.text, "model")
        stage = cls(_java("spark.IndexRegressionModel").of(_java("internal.bridge.Bridge").wrap(fitted)))
        stage._transfer_params_from_java()
        return stage


class IndexRegression(_Stage, JavaEstimator[IndexRegressionModel]):
    """Fits an index model on a cluster. The keywords are the Java stage's params, such as ``labelCol``."""

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._java_obj = _java("spark.IndexRegression")(self.uid)
        self._create_params_from_java()
        self._transfer_params_from_java()
        self.setParams(**params)

    def _create_model(self, java_model: Any) -> IndexRegressionModel:
        return IndexRegressionModel(java_model)
