"""A SOCKS proxy that keeps a browser on loopback. It does for any browser what Chromium's flags do."""

import contextlib
import socket
import socketserver
import threading

from tests.browser.harness.chromium import INSECURE_HOST

NO_PASSWORD, GRANTED, REFUSED = b"\5\0", b"\5\0\0\1" + bytes(6), b"\5\2\0\1" + bytes(6)
IPV4, NAME = 1, 3


class Tunnel(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError, ValueError):  # the browser hung up
            host, port = self._destination()
            if host not in {"127.0.0.1", "localhost", INSECURE_HOST}:
                self.request.sendall(REFUSED)
                return
            with socket.create_connection(("127.0.0.1", port)) as server:
                self.request.sendall(GRANTED)
                threading.Thread(target=_carry, args=(self.request, server), daemon=True).start()
                _carry(server, self.request)

    def _destination(self):
        _, methods = self._read(2)
        self._read(methods)
        self.request.sendall(NO_PASSWORD)
        *_, kind = self._read(4)
        (length,) = self._read(1) if kind == NAME else (4 if kind == IPV4 else 16,)
        address = self._read(length)
        host = address.decode() if kind == NAME else ".".join(map(str, address))
        return host, int.from_bytes(self._read(2), "big")

    def _read(self, count):
        return self.request.recv(count, socket.MSG_WAITALL)


def _carry(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def run_proxy():
    """Yield the port of a proxy that leads `INSECURE_HOST` to loopback, and refuses all other hosts."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
