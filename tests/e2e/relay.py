"""A bad network between one client and its server, both on 127.0.0.1."""

import heapq
import random
import select
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

LOOPBACK = "127.0.0.1"
MOST_DATAGRAM_BYTES = 65507

DELAY_SECONDS = 0.05
JITTER_SECONDS = 0.05  # More than the time between packets, so they overtake each other.
LOSS = 0.1
DUPLICATION = 0.1
IDLE_SECONDS = 0.1

# Gives what is delivered in place of a datagram.
Damage = Callable[[bytes, random.Random], list[bytes]]


def open_socket() -> socket.socket:
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind((LOOPBACK, 0))
    return opened


@dataclass
class Way:
    """One direction. `counts` has how many were dropped, duplicated, reordered and damaged."""

    outlet: socket.socket
    chance: random.Random
    destination: tuple[str, int] | None = None
    damage: Damage | None = None
    counts: Counter[str] = field(default_factory=Counter)
    waiting: list[tuple[float, int, bytes]] = field(default_factory=list)
    latest_number: int = 0

    def take(self, datagram: bytes) -> None:
        self.counts["taken"] += 1
        if self.chance.random() < LOSS:
            self.counts["dropped"] += 1
            return

        copies = [datagram]
        if damage := self.damage:
            self.counts["damaged"] += 1
            copies = damage(datagram, self.chance)
        elif self.chance.random() < DUPLICATION:
            self.counts["duplicated"] += 1
            copies.append(datagram)

        for copy in copies:
            due = time.monotonic() + DELAY_SECONDS + JITTER_SECONDS * self.chance.random()
            heapq.heappush(self.waiting, (due, self.counts["taken"], copy))

    def deliver(self) -> float:
        """Sends what is due, and gives the seconds until more is."""
        while self.waiting and self.waiting[0][0] <= time.monotonic():
            _, number, datagram = heapq.heappop(self.waiting)
            self.counts["reordered"] += number < self.latest_number
            self.latest_number = max(self.latest_number, number)
            self.outlet.sendto(datagram, self.destination)
        return max(self.waiting[0][0] - time.monotonic(), 0) if self.waiting else IDLE_SECONDS


class Relay:
    """Delays, reorders, duplicates and drops datagrams, for as long as its block lasts."""

    def __init__(self, server_port: int, seed: int) -> None:
        self.front = open_socket()
        self.back = open_socket()
        self.address = f"{LOOPBACK}:{self.front.getsockname()[1]}"
        self.up = Way(self.back, random.Random(2 * seed), (LOOPBACK, server_port))
        self.down = Way(self.front, random.Random(2 * seed + 1))
        self.is_closing = False
        self.thread = threading.Thread(target=self.run)

    def __enter__(self) -> "Relay":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.is_closing = True
        self.thread.join()
        self.front.close()
        self.back.close()

    def run(self) -> None:
        while not self.is_closing:
            patience = min(self.up.deliver(), self.down.deliver())
            ready, _, _ = select.select([self.front, self.back], [], [], patience)
            if self.front in ready:
                self.take_from_client()
            if self.back in ready:
                self.take_from_server()

    # A free port may have been another test's a moment ago, so strays are left out both ways.

    def take_from_client(self) -> None:
        datagram, sender = self.front.recvfrom(MOST_DATAGRAM_BYTES)
        if self.down.destination is None and is_call(datagram):
            self.down.destination = sender
        if sender == self.down.destination:
            self.up.take(datagram)

    def take_from_server(self) -> None:
        datagram, sender = self.back.recvfrom(MOST_DATAGRAM_BYTES)
        if sender == self.up.destination and self.down.destination is not None:
            self.down.take(datagram)


def is_call(datagram: bytes) -> bool:
    """ENet's first datagram has all twelve bits of its peer's number set, for "none yet"."""
    return int.from_bytes(datagram[:2], "big") & 0xFFF == 0xFFF
