# What .ci/packages needs beside Debian's R: the Python package's dependencies, its checks, and R's formatter.
channels:
  - conda-forge
dependencies:
  - air=0.8
  - matplotlib-base=3.11
  - mypy=2.3
  - numpy=2.4
  - pandas=3.0
  - pandas-stubs=3.0
  - pip
  - polars=1.44
  - pyspark=4.1
  - pytest
  - python=3.11
  - scikit-learn=1.9
  - setuptools>=77
