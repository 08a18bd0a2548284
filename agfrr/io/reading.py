"""One attempt at reading a file, which keeps whatever it got to before any problem."""

from __future__ import annotations

from dataclasses import dataclass

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note
from agfrr.io.assemble import build_dataset
from agfrr.io.classes import join_classes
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

    def lay_out(self) -> Table:
        """The file's table, with the columns of the second file."""
        self.table = self.document.table(self.options)
        if self.labels:
            roles = assign_roles(self.table, ReadOptions())
            named = [
                c for c, name in enumerate(self.table.names) if (name, "name") in self.options.roles
            ]
            keys = [*named, *roles.columns("name"), *sorted(roles.identifiers)[:20]]
            self.table = join_classes(self.table, self.labels.lists(), keys)
        return self.table

    def read(self) -> Dataset:
        table = self.lay_out()
        self.roles = assign_roles(table, self.options)
        self.data = build_dataset(table, self.roles, self.document.name, self.options)
        return self.data

    def attempt(self) -> Reading:
        """Like `read`, but a problem is kept and not raised."""
        try:
            self.read()
        except DataError as error:
            self.problem = Note(str(error), error.remedy)
        return self
