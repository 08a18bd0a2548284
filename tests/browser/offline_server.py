"""`streamlit`, with the faces' download and Streamlit's look-ups of its own address mocked."""

import urllib.error
import urllib.request

from streamlit import net_util
from streamlit.web import cli


def refuse(*arguments, **options):
    raise urllib.error.URLError("The tests are offline.")


urllib.request.urlretrieve = refuse
net_util.get_external_ip = net_util.get_internal_ip = lambda: None
cli.main()
