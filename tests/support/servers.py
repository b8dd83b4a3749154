"""The real ser2net, on loopback."""

import socket
import time
from pathlib import Path

from tests.support.processes import PATIENCE_SECONDS, need


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def start_ser2net(processes, accepter, port, device, banner=False):
    options = "  options:\n    banner: \\r\\nser2net port \\p device \\d\\r\\n\\r\\n\n" * banner
    config = f"connection: &line\n  accepter: {accepter}tcp,127.0.0.1,{port}\n{options}"
    return run_ser2net(processes, f"{config}  connector: serialdev,{device},9600n81,local\n", port)


def run_ser2net(processes, config, port):
    """It returns once the port is open. ser2net does not say when that is, and a call would take the line."""
    (path := processes.folder / "ser2net.yaml").write_text(config)
    server = processes.spawn(need("ser2net"), "-n", "-u", "-P", processes.folder / "pid", "-c", path)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while f":{port:04X} 00000000:0000 0A" not in Path("/proc/net/tcp").read_text():
        assert server.isalive() and time.monotonic() < deadline
        time.sleep(0.01)
    server.port = port
    return server
