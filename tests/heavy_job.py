"""A job that lasts as long as a test likes. It stands here so that a worker can import it."""

import socket


def work_until_told(port):
    with socket.create_connection(("127.0.0.1", port)) as line:
        return line.recv(4)
