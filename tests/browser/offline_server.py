"""`streamlit …` or `agfrr …`, with the faces' download and the look-ups of its own address mocked.

SECONDS_PER_STAGE in the environment slows it down, and SECONDS_PER_TURN sets long jobs' turns.
"""

import os
import sys
import time
import urllib.error
import urllib.request

from streamlit import net_util
from streamlit.web import cli


def refuse(*arguments, **options):
    raise urllib.error.URLError("The tests are offline.")


def slowed(stage, seconds):
    def run(*arguments, **options):
        time.sleep(seconds)
        return stage(*arguments, **options)

    return run


urllib.request.urlretrieve = refuse
net_util.get_external_ip = net_util.get_internal_ip = lambda: None
if seconds := float(os.environ.get("SECONDS_PER_STAGE", 0)):
    from agfrr import pipeline

    pipeline.prepare = slowed(pipeline.prepare, seconds)
    pipeline.run = slowed(pipeline.run, 3 * seconds)
if turn := os.environ.get("SECONDS_PER_TURN"):
    from agfrr.ui.jobs import SCHEDULER

    SCHEDULER.turn = float(turn)
if sys.argv[1] == "agfrr":
    from agfrr.cli import main

    sys.exit(main(sys.argv[2:]))
cli.main()
