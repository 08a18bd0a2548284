"""One attempt at reading a file, which keeps whatever it got to before any problem."""

from dataclasses import dataclass
from typing import Self

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note
from agfrr.io import places
from agfrr.io.assemble import build_dataset
from agfrr.io.classes import with_classes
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
            self.table = with_classes(self.document, self.options, self.labels.grids())
        return self.table

    def read(self) -> Dataset:
        table, options = self.lay_out(), self.options
        clock = places.find_clock(table)
        if clock and options.ordered and clock not in dict(options.roles):
            # As a feature, it would pull the early rows together.
            options = options.with_roles({clock: "ignored"})
        self.roles = assign_roles(table, options)
        data = build_dataset(table, self.roles, self.document.name, options)
        self.data = places.with_neighbours(places.with_turning_hint(data, options), clock, options)
        return self.data

    def attempt(self) -> Self:
        """Like `read`, but a problem is kept and not raised."""
        try:
            self.read()
        except DataError as error:
            self.problem = Note(str(error), error.remedy)
        return self
