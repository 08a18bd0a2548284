"""A visitor with no browser, who speaks to the server over Streamlit's WebSocket."""

import time
from contextlib import contextmanager
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE = 90


class Rerun(NamedTuple):
    seconds: float
    size: int
    elements: list

    def of_kind(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    @property
    def failed(self):
        return bool(self.of_kind("exception")) or not self.of_kind("metric")


class SocketVisitor:
    def __init__(self, socket):
        self.socket = socket
        self.last = None

    def open(self, query=""):
        self._send(query_string=query)
        return self._receive()

    def stops(self, label):
        return list(self._slider(label).options)

    def move(self, label, stop):
        """Release the slider called `label` at `stop`, and wait for the whole page."""
        state = {"id": self._slider(label).id, "string_array_value": {"data": [stop]}}
        self._send(widget_states={"widgets": [state]})
        return self._receive()

    def press(self, label):
        """Press a button, and do not wait for what follows."""
        button = next(each for each in self.last.of_kind("button") if each.label == label)
        self._send(widget_states={"widgets": [{"id": button.id, "trigger_value": True}]})

    def _slider(self, label):
        return next(each for each in self.last.of_kind("slider") if each.label.startswith(label))

    def _send(self, **state):
        self.socket.send(BackMsg(rerun_script=state).SerializeToString())

    def _receive(self):
        started, size, elements = time.perf_counter(), 0, []
        while True:
            frame = self.socket.recv(PATIENCE)
            size += len(frame)
            message = ForwardMsg.FromString(frame)
            if message.delta.HasField("new_element"):
                elements.append(message.delta.new_element)
            if message.HasField("script_finished") and (
                message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                self.last = Rerun(time.perf_counter() - started, size, elements)
                return self.last


@contextmanager
def socket_visitor(url):
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    limits = {"max_size": None, "max_queue": None}
    with connect(address, subprotocols=["streamlit"], proxy=None, **limits) as socket:
        yield SocketVisitor(socket)
