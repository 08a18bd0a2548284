"""One attempt at reading a file, which keeps whatever it got to before any problem."""

from __future__ import annotations

from dataclasses import dataclass

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note
from agfrr.io.assemble import build_dataset
from agfrr.io.document import Document
from agfrr.io.options import ReadOptions
from agfrr.io.roles import Roles, assign_roles
from agfrr.io.table import Table


@dataclass(eq=False)
class Reading:
    """A preview can show the table and its roles even when they do not yet make a data set."""

    document: Document
    options: ReadOptions
    labels: Document | None = None
    table: Table | None = None
    roles: Roles | None = None
    data: Dataset | None = None
    problem: Note | None = None

    def read(self) -> Dataset:
        self.table = self.document.table(self.options)
        self.roles = assign_roles(self.table, self.options)
        labels = self.labels.labels() if self.labels else None
        self.data = build_dataset(self.table, self.roles, self.document.name, labels)
        return self.data

    def attempt(self) -> Reading:
        """Like `read`, but a problem is kept and not raised."""
        try:
            self.read()
        except DataError as error:
            self.problem = Note(str(error), error.remedy)
        return self
