"""One attempt at reading a file, which keeps whatever it got to before any problem."""

from __future__ import annotations

from dataclasses import dataclass, replace

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note
from agfrr.io import places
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
        if self.labels and (scene := self._mapped_scene(self.labels)):
            self.table = scene
        elif self.labels:
            roles = assign_roles(self.table, ReadOptions())
            named = [
                c for c, name in enumerate(self.table.names) if (name, "name") in self.options.roles
            ]
            keys = [*named, *roles.columns("name"), *sorted(roles.identifiers)[:20]]
            self.table = join_classes(self.table, self.labels.lists(), keys)
        return self.table

    def _mapped_scene(self, labels: Document) -> Table | None:
        """The scene that a second file is the map of. That settles whether an array is one."""
        table, options = self.document.table(self.options), self.options
        if options.cube is False or not (table.scene_shape or table.image_shape):
            return None
        grids = [grid for grid in labels.class_maps() if grid.ndim == 2 and min(grid.shape) > 2]
        if not grids:
            return None
        for turn in (False, True) if options.transpose is None else (options.transpose,):
            scene = self.document.table(replace(options, cube=True, transpose=turn))
            for grid in grids:
                if scene.scene_shape and places.is_class_map(grid, scene.scene_shape):
                    return places.with_class_map(scene, grid)
        if table.scene_shape and all(grid.shape[0] != table.cells.shape[0] for grid in grids):
            raise DataError(
                "The map of classes must have a whole number for each of the scene's "
                "{:,} by {:,} pixels, with 0 for no class.".format(*table.scene_shape)
            )
        return None

    def read(self) -> Dataset:
        table, options = self.lay_out(), self.options
        column = places.find_clock(table)
        clock = None if column is None else table.names[column]
        if clock and options.ordered and clock not in dict(options.roles):
            # As a feature, it would pull the early rows together.
            options = options.with_roles({clock: "ignored"})
        self.roles = assign_roles(table, options)
        data = build_dataset(table, self.roles, self.document.name, options)
        if options.transpose is None and not table.is_transposed and not table.scene_shape:
            data = places.with_turning_hint(data)
        self.data = places.with_neighbours(data, clock, options)
        return self.data

    def attempt(self) -> Reading:
        """Like `read`, but a problem is kept and not raised."""
        try:
            self.read()
        except DataError as error:
            self.problem = Note(str(error), error.remedy)
        return self
