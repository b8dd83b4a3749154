"""Our end of one of QEMU's Unix sockets: a teletype, the guest's shell or QEMU's own monitor."""

import contextlib
import re
import threading

from tests.boot.steps import Failure

# An emulated processor on a busy machine is slow. Only a failure ever waits this long.
PATIENCE_SECONDS = 120


class Channel:
    def __init__(self, name, connection, log):
        self.name = name
        self.text = ""
        self._read_to = 0
        self._closed = False
        self._connection = connection
        self._changed = threading.Condition()
        # QEMU stops the whole guest while a socket is full, so a thread reads even when we are busy elsewhere.
        self._reader = threading.Thread(target=self._read, args=(log,), daemon=True)
        self._reader.start()

    def send(self, text):
        self._connection.sendall(text.encode())

    def expect(self, pattern, seconds=PATIENCE_SECONDS):
        """Wait for a regular expression to match in what has come since the last match."""
        search = re.compile(pattern, re.DOTALL).search
        with self._changed:
            self._changed.wait_for(lambda: self._closed or search(self.text, self._read_to), seconds)
            if found := search(self.text, self._read_to):
                self._read_to = found.end()
                return found
        why = "QEMU had stopped" if self._closed else f"{seconds} s had passed"
        raise Failure(f"{self.name} had not said {pattern!r} when {why}. Its last words: {self.text[-300:]!r}")

    def expect_exact(self, text):
        self.expect(re.escape(text))

    def close(self):
        """QEMU must have ended first."""
        self._reader.join()
        self._connection.close()

    def _read(self, log):
        with open(log, "ab", buffering=0) as file, contextlib.suppress(ConnectionError):
            while data := self._connection.recv(65536):
                file.write(data)
                with self._changed:
                    self.text += data.decode("latin-1")
                    self._changed.notify_all()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
