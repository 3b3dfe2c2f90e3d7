"""Times the marks of a process that has no clock, by when the system saw them written.

Timing them as they are read would lose however long the reader took to wake, which can be most of
a short workload.
"""

import socket
import struct
from collections.abc import Iterator

SO_TIMESTAMP = 29  # Linux's, which Python does not name.
TIMEVAL = struct.Struct("ll")


def stamped_pair() -> tuple[socket.socket, socket.socket]:
    """The end to read, and the end for the process's output."""
    reader, writer = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    reader.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
    return reader, writer


def stamped_lines(reader: socket.socket) -> Iterator[tuple[str, float]]:
    """Each line, and when its end was written, in milliseconds."""
    unfinished = ""
    while True:
        written, stamps, _, _ = reader.recvmsg(1 << 16, socket.CMSG_SPACE(TIMEVAL.size))
        if not stamps:
            return

        seconds, microseconds = TIMEVAL.unpack(stamps[0][2])
        *lines, unfinished = (unfinished + written.decode(errors="replace")).split("\n")
        for line in lines:
            yield line, seconds * 1e3 + microseconds / 1e3


def timed_lines(reader: socket.socket) -> Iterator[str]:
    """The output, with `wall` added to the `@end` mark."""
    began = 0.0
    with reader:
        for line, milliseconds in stamped_lines(reader):
            if line.startswith("@begin"):
                began = milliseconds
            wall = f" wall={milliseconds - began}" if line.startswith("@end") else ""
            yield f"{line}{wall}\n"
