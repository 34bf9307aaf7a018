"""Runs inside a lab: sends real packets between its hosts, and prints who answered each flow.

Reads `{"hosts": [...], "flows": [[source, address, protocol, port, size], ...]}`. For each flow it prints the
host that answered with the source address that this host saw, or null.
"""

import asyncio
import contextlib
import ctypes
import json
import os
import socket
import struct
import sys

_PATIENCE_S = 2
_CLONE_NEWNET, _IP_MTU_DISCOVER, _DONT_FRAGMENT = 0x40000000, 10, 3


def socket_of(host, kind, protocol=0):
    """A socket stays in the namespace where it was made."""
    with open(f"/run/netns/{host}") as space:
        if ctypes.CDLL(None).setns(space.fileno(), _CLONE_NEWNET):
            raise OSError(f"cannot enter {host}")
    made = socket.socket(socket.AF_INET, kind, protocol)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    made.setblocking(False)
    return made


def serve(loop, host, services, echoes):
    def on_echo(line):
        packet, (source, _) = line.recvfrom(65535)
        if packet[20] == 8:
            echoes[packet[28:36]] = f"{host} {source}"

    def on_tcp(line):
        connection, (source, _) = line.accept()
        with connection:
            connection.send(f"{host} {source}".encode())

    def on_udp(line):
        _, source = line.recvfrom(100)
        line.sendto(f"{host} {source[0]}".encode(), source)

    line = socket_of(host, socket.SOCK_RAW, socket.IPPROTO_ICMP)
    loop.add_reader(line, on_echo, line)
    for protocol, port in services:
        line = socket_of(host, socket.SOCK_STREAM if protocol == "tcp" else socket.SOCK_DGRAM)
        line.bind(("", port))
        if protocol == "tcp":
            line.listen()
        loop.add_reader(line, on_tcp if protocol == "tcp" else on_udp, line)


async def ping(loop, source, address, size, echoes):
    token = os.urandom(8)
    body = token[:4] + token.ljust(size - 28, b"\0")  # the identifier and sequence number, then the data
    checksum = 0xFFFF - (0x0800 + sum(word for (word,) in struct.iter_unpack("!H", body))) % 0xFFFF
    with socket_of(source, socket.SOCK_RAW, socket.IPPROTO_ICMP) as line:
        line.setsockopt(socket.IPPROTO_IP, _IP_MTU_DISCOVER, _DONT_FRAGMENT)
        line.sendto(struct.pack("!HH", 0x0800, checksum) + body, (address, 0))
        while True:
            packet = await loop.sock_recv(line, 65535)
            if packet[20] == 0 and packet[28:36] == token:
                while token not in echoes:  # the kernel answers before our listener notes the request
                    await asyncio.sleep(0.001)
                return echoes[token]


async def call(loop, source, address, protocol, port):
    with socket_of(source, socket.SOCK_STREAM if protocol == "tcp" else socket.SOCK_DGRAM) as line:
        await loop.sock_connect(line, (address, port))
        if protocol == "udp":
            line.send(b"?")
        return (await loop.sock_recv(line, 100)).decode()


async def main(hosts, flows):
    loop, echoes = asyncio.get_running_loop(), {}
    for host in hosts:
        serve(loop, host, {(protocol, port) for _, _, protocol, port, _ in flows if port}, echoes)

    async def answer(source, address, protocol, port, size):
        sent = (
            call(loop, source, address, protocol, port) if port else ping(loop, source, address, size, echoes)
        )
        with contextlib.suppress(OSError):
            return await asyncio.wait_for(sent, _PATIENCE_S)

    print(json.dumps(await asyncio.gather(*(answer(*flow) for flow in flows))))


if __name__ == "__main__":
    asyncio.run(main(**json.load(sys.stdin)))
