import re

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, root, spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^```python\n(.*?)^```", (root / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    assert examples
    # Spark keeps the working folder in which it started.
    exec(compile("\n".join(examples).replace('"examples/', f'"{root}/examples/'), page, "exec"), {})
