"""The New samples tab: a second file, assigned to the clusters that were found."""

from __future__ import annotations

import weakref

import numpy as np
import streamlit as st

from agfrr.cluster.scores import percent
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.export.rows import rows_with
from agfrr.export.tables import csv_bytes
from agfrr.inspection.names import column_names
from agfrr.inspection.new_samples import read_new_samples
from agfrr.inspection.tables import count_right, example_table, samples_table
from agfrr.pipeline.result import Result
from agfrr.plots.confusion import confusion_figure
from agfrr.plots.images import thumbnails
from agfrr.plots.labelling import Labelling
from agfrr.ui import state, uploads
from agfrr.ui.inspect_page import layout, selection
from agfrr.ui.internals import release_upload
from agfrr.ui.jobs import job
from agfrr.ui.results import is_large
from agfrr.ui.text import show_problem


def draw_new_samples(data: Dataset, result: Result) -> None:
    chosen = selection.current()
    with layout.card(
        "Assign new samples",
        "The clusters stay as they are. Each new sample is scaled like the first data, and goes "
        "to the cluster that it fits best, however badly it fits.",
    ):
        _intake(data, chosen)
    if chosen.new:
        with st.container(key="inspect-status"):
            labels = _labels(chosen, chosen.new, result)
        new = chosen.new.with_cluster_names(data.cluster_names)
        with layout.cards("new"):
            _list(new, labels)
            _summary(Labelling(data, result.labels), new, labels)


def _intake(data: Dataset, chosen: selection.Selection) -> None:
    if data.image_shape:
        needs = "a ZIP file of images, or a table with the same pixels"
    else:
        needs = f"a file with the same {len(column_names(data)):,} features, in any order if named"
    file = st.file_uploader(f"Choose {needs}.", key=f"inspect-file-{chosen.turn}")
    if file:
        source = state.source()
        options = source.options if isinstance(source, state.Upload) else None
        try:
            with uploads.reading_job(file.size):
                chosen.new, chosen.assigned = read_new_samples(file, data, options), None
            chosen.problem = None
        except DataError as error:
            chosen.problem = str(error)
        release_upload(file.file_id)
        chosen.turn += 1
        st.rerun()  # With the drop zone empty again.
    if chosen.problem:
        show_problem(chosen.problem, "That file cannot be used")
    st.download_button(
        "Download an example of such a file",
        lambda: csv_bytes(example_table(data)),
        "new-samples.csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )


def _labels(chosen: selection.Selection, new: Dataset, result: Result) -> np.ndarray:
    if not chosen.assigned or chosen.assigned[0]() is not result:
        with job("Assigning the new samples", slow=is_large(new, result.settings)):
            chosen.assigned = weakref.ref(result), result.predict(new.X)
    return chosen.assigned[1]


def _list(new: Dataset, labels: np.ndarray) -> None:
    count = len(labels)
    with layout.card(
        f"{count:,} new sample{'s' * (count > 1)}",
        "The download has all the rows and columns of your file, with the cluster added last.",
    ):
        shown = np.arange(min(count, layout.MOST_ROWS))
        layout.show_table(
            samples_table(new, labels, shown),
            "The cluster of each new sample.",
            key="inspect-assigned",
            pictures=thumbnails(new, shown),
        )
        part = f" Showing the first {len(shown)}." * (count > len(shown))
        st.caption(f"From {layout.quote(new.name)}.{part}")
        width = 0 if new.rows is None else new.rows.shape[1] + 2
        added = {"cluster": labels + 1}
        if any(new.cluster_names):
            added["cluster_name"] = np.array(new.cluster_names)[labels]
        layout.downloads("Results", "new-clusters", lambda: rows_with(new, added), width)
        if new.notes:
            with st.expander(f"How the file was read ({len(new.notes)})"):
                st.text("\n".join(new.notes))


def _summary(labelling: Labelling, new: Dataset, labels: np.ndarray) -> None:
    right, judged = count_right(labelling.data, labelling.matches, new, labels)
    with layout.card(
        "Where they went",
        "If both files have true classes of the same names, this shows how many new samples went "
        "to the cluster that stands for their class.",
    ):
        finding = "The number of new samples in each cluster."
        if judged:
            share = percent(right / judged)
            finding = f"{right:,} of {judged:,} ({share}) are in their class' cluster."
        figure = confusion_figure(new, labels, height=layout.HEIGHT)
        layout.show_chart(figure, finding, "inspect-new")
