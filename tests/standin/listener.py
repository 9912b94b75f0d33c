"""HTTP/1.1 on loopback, with keep-alive and a thread per connection."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.standin.messages import Request


class Listener(ThreadingHTTPServer):
    """Hands each request to `answer`, and drops the connection if that returns None."""

    request_queue_size = 512

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.answer = answer
        self.connections = set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        # Tests kill clients in the middle of a request.
        with suppress(ConnectionError, EOFError):
            super().handle()
        self.server.connections.discard(self.connection)

    def _serve(self):
        path, _, query = self.path.partition("?")
        fields = dict(parse_qsl(query, keep_blank_values=True))
        response = self.server.answer(
            Request(self.command, path, fields, self.headers, self._body())
        )
        if response is None:
            self.close_connection = True
            return
        headers = response.headers | {"Content-Length": len(response.body)}
        phrase = self.responses.get(response.status, ("",))[0]
        head = f"HTTP/1.1 {response.status} {phrase}\r\nDate: {self.date_time_string()}\r\n"
        head += "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.wfile.write(f"{head}\r\n".encode() + response.body)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = _serve

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self._read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().strip() or b"0", 16):
            chunks.append(self._read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def _read(self, size):
        data = self.rfile.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def log_message(self, *_):
        pass
