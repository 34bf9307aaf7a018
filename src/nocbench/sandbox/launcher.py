"""The first program inside bubblewrap. It runs as a script, with the standard library alone.

It opens a port on the sandbox's own loopback, hands the socket out to the relay, and becomes the agent. So
the relay serves inside a network that leads nowhere, and no forwarder runs beside the agent.
"""

import os
import signal
import socket
import sys


def main(descriptor: str, port: str, *command: str) -> None:
    channel = socket.socket(fileno=int(descriptor))
    channel.set_inheritable(False)
    with socket.create_server(("127.0.0.1", int(port))) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        socket.send_fds(channel, [b"+"], [listener.fileno()])
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would pass that on
    try:
        os.execv(command[0], command)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        sys.exit(126)  # as a shell does


if __name__ == "__main__":
    main(*sys.argv[1:])
