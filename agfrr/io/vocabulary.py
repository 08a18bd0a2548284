"""What people call their columns and summary rows."""

from __future__ import annotations

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# From the surest to the least sure.
LABELS = (
    _words(
        "class classes label labels lbl target targets gnd gt truth groundtruth classlabel cids "
        "classname klasse classe clase klass klasa etiqueta etiquette класс метка 类别 标签 クラス"
    ),
    _words(
        "species category categories cluster clusters group groups grp type diagnosis outcome "
        "cultivar variety digit subtype celltype phenotype classification kind breed y gruppe "
        "groupe grupo gruppo groep kategorie categorie categoria typ tipo sorte espece especie "
        "группа тип"
    ),
    _words(
        "condition treatment genotype cohort status segment tissue region origin subject person "
        "activity survived churn disease strain genre family arm letter quality stage fraud "
        "anomaly malignant"
    ),
)
# Codes for where and how a sample was taken: neither classes nor measurements.
BOOKKEEPING = _words(
    "batch plate well site replicate rep fold split zip zipcode postcode postal phone telephone "
    "isbn ssn date datum datetime timestamp fecha"
)
IDENTIFIERS = _words(
    "id ids uid uuid guid identifier pid eid mrn seqn barcode accession ид 编号 序号"
)
NUMBERING = _words(
    "index idx no nr num number numero nummer n code key serial seq order name names"
)
THINGS = _words(
    "sample samples specimen patient subject participant respondent customer client user student "
    "employee person case record row obs observation item product order account animal mouse rat "
    "image file entry instance passenger member serial probe muestra echantillon s sl sr roll "
    "plot tag run trial object"
)
AMOUNTS = _words(
    "count counts n num number nb total size age year years score rating level dose amount "
    "quantity qty price cost income salary revenue sales population weight height length width "
    "area time rooms bedrooms children visits cylinders doors pixel temperature days"
)
# When a sample was taken, with the values that the calendar allows.
CALENDAR = {
    **dict.fromkeys(_words("year yr jahr annee ano anno jaar"), (1800, 2100)),
    **dict.fromkeys(_words("month monat mois mes"), (1, 12)),
    "day": (1, 31),
}
CLOCKS = _words("time t zeit temps tiempo elapsed frame day week hour")
TIME_UNITS = _words("s sec seconds ms min h")
# What a survey service records about each response.
SURVEY_RECORDS = _words(
    "status progress duration finished locationlatitude locationlongitude distributionchannel "
    "userlanguage"
)
# Headings of tables that usually have their samples in columns, and what else such tables hold.
VARIABLES = _words("gene genes geneid transcript protein metabolite otu wavelength wavenumber")
ANNOTATIONS = r"(?i)^(gene[ _.]?)?(chr|chromosome|start|end|length)$"
FILLERS = _words("id code no nr num number name index idx encoded enc int numeric value true of")
# The columns that this app adds to a table, which may come back as a new file.
OWN_RESULT = re.compile(r"(agfrr_)?(cluster|outlier_score)(_\d+)?")
GENERIC_NAME = re.compile(r"(column|col|var|v|field|c|x|att|attr|a|)[ _.]?\d+", re.IGNORECASE)
UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[-%‰°#]\w?|\S*/\S+|[kmµμunc]?(g|m|l|s|mol)[23²³]?|years?|ppm",
    re.IGNORECASE,
)
TOTAL = re.compile(
    r"(grand |sub-? ?|column )?(totals?|totale|sum|summe|somme|suma|gesamt\w*|итого|合计|合計)\b.*"
    r"|.* (sub)?totals?",
    re.IGNORECASE,
)
MEAN = "means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio"
STATISTIC = re.compile(
    rf"(overall |column )?({MEAN}|median|sd"
    r"|std|st(d|andard)?\.? ?(dev|err)\w*|sem|variance|count)\W*(\(.*\)|± ?\w+)?",
    re.IGNORECASE,
)
EXTREME = re.compile(r"(min|max)(imum)?\W*|n|\d\d%", re.IGNORECASE)
DATE = re.compile(
    r"(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}:\d\d|(\d{1,2}[-. ]+)?"
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]+\d+(,? \d+)?)([ T:].*)?",
    re.IGNORECASE,
)


def split_name(name: str) -> list[str]:
    """“MouseID (new)” gives mouse, id."""
    name = re.sub(r"(?<=\w)\s*[(\[].*[)\]]$", "", name).replace("#", " no ").replace("№", " no ")
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name)
    if not name.isascii():
        name = re.sub("(?<=[a-zA-Z])[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
        name = unicodedata.normalize("NFKC", name)
    return re.findall(r"[^\W_]+", name.lower())


def label_rank(words: list[str]) -> int | None:
    """How surely a column's name promises classes, 0 being surest. "class size" promises none."""
    core = [word for word in words if word not in FILLERS]
    if len(core) > 1 and core[-1].isdigit() and core[-2] in LABELS[0] | {"cluster"}:
        core.pop()
    if not core or words[0] in ("n", "num", "number", "no") or (core[-1] == "y" and core[1:]):
        return None
    rank = next((rank for rank, names in enumerate(LABELS) if core[-1] in names), None)
    return None if rank is None else 2 * rank + (len(core) > 1)


def is_identifier(words: list[str]) -> bool:
    """Whether the name alone says that the column tells samples apart: "id", "patient no"."""
    if not words:
        return False
    joined = re.fullmatch(r"(\w+?)(id|no|nr|num|number|code)", words[-1])
    return (
        not IDENTIFIERS.isdisjoint((words[0], words[-1]))
        or (len(words) > 1 and words[0] in THINGS and set(words[1:]) <= NUMBERING)
        or (joined is not None and len(joined[1]) > 2 and joined[1] in THINGS)
    )


def may_be_identifier(words: list[str]) -> bool:
    """Names such as "no" or "sample", which are identifiers only if their values agree."""
    if len(words) == 1:
        return words[0] in NUMBERING | THINGS
    return words[-1:] in (["code"], ["key"], ["no"], ["nr"]) or words[:1] == ["unnamed"]


def is_bookkeeping(words: list[str]) -> bool:
    """Names such as "plate" or "batch no", but not "days to date" or "cells per well"."""
    is_named = words[-1] in BOOKKEEPING and AMOUNTS.isdisjoint(words[:-1]) and "per" not in words
    return is_named or (words[0] in BOOKKEEPING and set(words[1:]) <= FILLERS)


def is_heading(text: str) -> bool:
    """Whether a cell reads as the heading of names or classes."""
    words = split_name(text)
    is_bare = not any(map(str.isdigit, text)) and len(text) > 1
    return is_bare and (
        label_rank(words) is not None or is_identifier(words) or may_be_identifier(words)
    )
