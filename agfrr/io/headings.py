"""The only words that the reader knows. A heading counts if the whole of it is one of them."""

import re

# Of several columns of classes, the one whose word comes first is used.
CLASSES = (
    "class", "classes", "label", "labels", "target", "truth", "groundtruth", "trueclass",
    "truelabel", "classlabel", "gnd", "species", "diagnosis", "group", "category", "type", "kind",
    "cultivar", "variety", "cluster", "klasse", "classe", "clase", "y",
)  # fmt: skip
IDS = (
    "id", "no", "nr", "#", "index", "name", "sample", "rownames", "unnamed0", "subject", "sampleid",
    "subjectid", "patientid", "participantid", "respondentid", "studentid", "customerid", "userid",
)  # fmt: skip
GENES = ("gene", "genes", "geneid")
DATES = ("date", "datetime", "timestamp", "year", "month", "day", "time", "time(s)")


def word(heading: str) -> str:
    """“Sample ID” and “sample_id” are both "sampleid"."""
    return re.sub(r"[\s_.:-]+", "", heading.casefold())


def is_known(heading: str) -> bool:
    return len(heading) > 1 and word(heading) in IDS + CLASSES
