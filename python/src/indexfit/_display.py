"""Results that show themselves at a prompt or in a notebook."""

import html
import os
from dataclasses import dataclass
from pathlib import Path


class Summary(str):
    """Text that a prompt shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Report:
    """One HTML page that needs no other file."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        return (
            f'<iframe sandbox srcdoc="{html.escape(self.html)}" style="width: 100%; height: 50em; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        return "<indexfit report: show it in a notebook, or call save(path)>"
