"""The choices that decide how a file is read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

from agfrr.core.errors import DataError

Role = Literal["feature", "label", "name", "ignored"]
ROLES: tuple[Role, ...] = get_args(Role)
CODE_PAGES = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16_le": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Western European (Mac)",
}


@dataclass(frozen=True)
class ReadOptions:
    """What the user chose. Whatever is None, or not named in `roles`, is guessed from the file."""

    part: str | None = None
    """The sheet of a workbook, or the variable of a .mat or .npz file."""
    transpose: bool | None = None
    """Whether the samples are in columns."""
    header: bool | None = None
    """Whether the table starts with column names."""
    decimal: str | None = None
    """The decimal mark, "." or ",", for numbers such as 1,234 that can be read in two ways."""
    encoding: str | None = None
    """One of `CODE_PAGES`, for text files."""
    roles: tuple[tuple[str, Role], ...] = ()
    """Pairs of a column's name and its role."""
    missing: tuple[tuple[str, float], ...] = ()
    """Pairs of a column's name, or "" for all, and a number that stands for a missing value."""
    ordered: bool | None = None
    """Whether the rows follow each other in time."""
    labelled_only: bool | None = None
    """Whether to leave out the samples without a class."""
    cube: bool | None = None
    """Whether an array with three axes is a scene, and not a stack of pictures."""

    def __post_init__(self) -> None:
        kinds = ReadOptions.__annotations__
        valid = {
            "decimal": self.decimal in (None, ".", ","),
            "encoding": self.encoding in (None, *CODE_PAGES),
            "roles": all(isinstance(name, str) and role in ROLES for name, role in self.roles),
            "missing": all(type(n) is str and isinstance(c, int | float) for n, c in self.missing),
        }
        for option, value in vars(self).items():
            if not (valid[option] if option in valid else isinstance(value, kinds[option])):
                known = f" Choose one of {', '.join(CODE_PAGES)}." * (option == "encoding")
                raise DataError(f"The reading option “{option}” cannot be {value!r}.{known}")

    def with_roles(self, roles: Mapping[str, Role]) -> Self:
        """Add choices. A new label or name column takes the place of the one chosen before."""
        taken = {"label", "name"} & set(roles.values())
        kept = {name: "ignored" if role in taken else role for name, role in self.roles}
        return replace(self, roles=tuple({**kept, **roles}.items()))

    def overruled_by(self, other: Self) -> Self:
        chosen = replace(other, roles=()).to_dict()
        return replace(self, **chosen).with_roles(dict(other.roles))

    def to_dict(self) -> dict[str, Any]:
        """The choices that were made, ready for JSON."""
        chosen = {**vars(self), "roles": dict(self.roles) or None, "missing": self.missing or None}
        return {option: value for option, value in chosen.items() if value is not None}

    @classmethod
    def from_dict(cls, stored: Any) -> Self:
        """The inverse of `to_dict`. Unknown keys are skipped; a bad value raises `DataError`."""
        try:
            known = {name: value for name, value in stored.items() if name in cls.__annotations__}
            known["roles"] = tuple(known.get("roles", {}).items())
            known["missing"] = tuple((name, code) for name, code in known.get("missing", ()))
        except (AttributeError, TypeError, ValueError) as error:
            raise DataError("The reading options are damaged.") from error
        return cls(**known)
