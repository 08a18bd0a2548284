"""The `agfrr` command. It imports nothing heavy until it knows what to do."""

from __future__ import annotations

import argparse
import ast
import gc
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from agfrr.cli.terminal import say, with_remedy
from agfrr.core.errors import SettingError
from agfrr.export.formats import CONTENTS
from agfrr.settings import AUTO

BAD_INPUT, BAD_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"agfrr: {message}. See “{self.prog} --help”.")
        raise SystemExit(BAD_USAGE)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def _clusters(text: str) -> int | str:
    return text if text == AUTO else _count(text)


def _jobs(text: str) -> int:
    return -1 if text == "-1" else _count(text)


def _names(text: str) -> list[str]:
    """A comma parts names, unless a space follows it, as in “FRR, graph from X”."""
    return re.split(r",(?! )", text)


def _setting(text: str) -> tuple[str, Any]:
    from agfrr.methods import METHODS, parameters_of

    known = {name: each for method in METHODS for name, each in parameters_of(method).items()}
    name, _, value = text.partition("=")
    if name not in known:
        raise argparse.ArgumentTypeError(f"“{name}” is not one of {', '.join(known)}")
    with suppress(ValueError, SyntaxError):  # A word stays as it is.
        value = ast.literal_eval(value)
    try:
        return name, known[name].check(value)
    except SettingError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"“{text}” is not a port from 1 to 65535")
    return int(text)


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", text):
        raise argparse.ArgumentTypeError(f"“{text}” is not a plain name, such as class.example.org")
    return text.lower()


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"“{text}” is not a folder")
    return Path(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="agfrr", description="Subspace clustering. Alone, it opens the app.")
    add = parser.add_argument
    add("--port", type=_port, metavar="N", help="default: the first free one from 8501")
    add("--host", metavar="H", help="the address to listen on; default: this machine only")
    name = "a host name to answer to, as behind a proxy; can be repeated"
    add("--allow-host", type=_host_name, action="append", default=[], metavar="NAME", help=name)
    add("--data", type=_folder, metavar="FOLDER", help="add this folder's files to the gallery")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="[cluster | compare]")
    cluster = commands.add_parser(
        "cluster",
        prog="agfrr cluster",
        help="cluster a file without the app",
        description="Write a file's rows again, with each one's cluster and outlier score.",
    )
    add = cluster.add_argument
    add("file", type=Path, metavar="FILE", help="any file that the app reads; - for standard input")
    add("--clusters", type=_clusters, metavar="K", help="how many; default: read from the data")
    add("--labels", metavar="COLUMN", help="the true classes, which are used only for scoring")
    add("--auto", action="store_true", help="search for good settings, without the labels")
    add("--settings", type=Path, metavar="FILE", help="a settings file from the app or from -o")
    example = "a setting, such as beta=3, rank=20 or method=kmeans; can be repeated"
    add("--set", type=_setting, action="append", default=[], metavar="NAME=VALUE", help=example)
    outputs = f"a {', '.join(CONTENTS)} file; default: CSV on standard output"
    add("-o", "--output", type=Path, metavar="OUT", help=outputs)
    _add_reading(cluster)
    _add_compare(commands)
    return parser


def _add_compare(commands: Any) -> None:
    add = commands.add_parser(
        "compare",
        prog="agfrr compare",
        help="compare methods on one or more files",
        description="Score every method on every file, as the mean ± deviation over seeds.",
    ).add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="any files that the app reads")
    example = "such as agfrr frr ssc kmeans; default: all that are quick enough"
    add("--methods", type=_names, nargs="+", action="extend", metavar="NAME", help=example)
    add("--seeds", type=_count, default=10, metavar="N", help="default: 10")
    add("--jobs", type=_jobs, metavar="N", help="how many processes; -1 for one a core; default: 1")
    count = "how many; default: as many as true classes, or else read from the data"
    add("--clusters", type=_clusters, metavar="K", help=count)
    add("--labels", metavar="COLUMN", help="the true classes, in every file")
    example = "a setting, for the methods that take it; can be repeated"
    add("--set", type=_setting, action="append", default=[], metavar="NAME=VALUE", help=example)
    outputs = "a .csv or .tex file; default: standard output"
    add("-o", "--output", type=Path, metavar="OUT", help=outputs)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file", "What is not given is guessed.")
    add, switch = group.add_argument, argparse.BooleanOptionalAction
    add("--transpose", action=switch, help="the samples are in columns")
    add("--cube", action=switch, help="an array is a scene: rows × columns × bands")
    add("--ordered", action=switch, help="the rows follow one another in time")
    add("--labelled-only", action=switch, help="leave out the samples without a class")
    add("--sheet", "--variable", metavar="NAME", help="the sheet or matrix to read")
    add("--header", action=switch, help="the table starts with column names")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="the alphabet of a text file, such as cp1251")
    add("--labels-file", type=Path, metavar="FILE", help="a second file with the true classes")
    add("--names", metavar="COLUMN", help="the samples' names")
    for option, meaning in (("--feature", "to cluster by"), ("--ignore", "to leave out")):
        text = f"a column {meaning}; can be repeated"
        add(option, action="append", default=[], metavar="COLUMN", help=text)
    text = "a number that stands for a missing value, such as 999 or age=999; can be repeated"
    add("--missing", type=_code, action="append", default=[], metavar="[COLUMN=]CODE", help=text)


def _code(text: str) -> tuple[str, float]:
    column, _, code = text.rpartition("=")
    try:
        return column, float(code)
    except ValueError:
        raise argparse.ArgumentTypeError("give a number, such as 999 or age=999") from None


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if options.version:
        from importlib.metadata import version

        print(f"agfrr {version('agfrr')}")
    elif options.command:
        return _run(options)
    else:
        from agfrr.cli import launch

        if options.data:
            from agfrr.cli.folder import add_folder

            add_folder(options.data)
        launch.serve(options.port, options.host, not options.no_browser, options.allow_host)
    return 0


def _run(options: argparse.Namespace) -> int:
    options.set = dict(options.set) | ({"n_clusters": options.clusters} if options.clusters else {})
    try:
        if options.command == "compare":
            from agfrr.cli.compare import compare_files

            return 0 if compare_files(options) else BAD_INPUT
        gc.disable()  # Looking for garbage among the libraries' objects takes a tenth of a run.
        from agfrr.cli.cluster import cluster_file

        gc.freeze()
        gc.enable()
        cluster_file(options)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # As after `| head`. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except MemoryError:
        say("agfrr: There is not enough memory. Use fewer samples, or --set a lower rank.")
    except OSError as error:
        say(f"agfrr: “{error.filename or options.output or 'Output'}”: {error.strerror}.")
    except ValueError as error:
        say(f"agfrr: {with_remedy(error)}")
    else:
        return 0
    return BAD_INPUT
