"""A relay on 127.0.0.1 that delays everything passing through it."""

import contextlib
import queue
import socket
import socketserver
import threading
import time


class SlowLink(socketserver.ThreadingTCPServer):
    """Relays to `port`. Set `round_trip` once the page has loaded, or loading takes long."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.port, self.round_trip = port, self.server_address[1], 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, browser, _):
        with socket.create_connection(("127.0.0.1", self.target)) as server:
            back = threading.Thread(target=self._relay, args=(server, browser), daemon=True)
            back.start()
            self._relay(browser, server)
            back.join()

    def _relay(self, source, sink):
        waiting = queue.Queue()

        def receive():
            with contextlib.suppress(OSError):
                while data := source.recv(1 << 16):
                    waiting.put((time.monotonic() + self.round_trip / 2, data))
            waiting.put(None)

        threading.Thread(target=receive, daemon=True).start()
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, data in iter(waiting.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
