"""Times one round of the workload: on a server over HTTPS, or in the npm package."""

from __future__ import annotations

import json
import os
import socket
import ssl
import statistics
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from harness.targets import CRDS, KubectlTarget, Reference, Serve, Target, TargetDown, Wasm
from workload import Workload

BINARY = Path("target/release/crd-playground")
PASSES = 5


@dataclass
class Round:
    launch_ms: float
    register_ms: float
    create_ms: float
    harness_create_ms: float
    memory_mb: float
    statuses: list[int]


class Stopwatch(KubectlTarget):
    """Notes when a server first answers, with none of the harness's coarse polling."""

    ready_at = 0.0

    def wait_for(self, path: str) -> None:
        for _ in range(120_000):
            with suppress(TargetDown):
                if self.request("GET", path).status == 200:
                    self.ready_at = self.ready_at or time.perf_counter()
                    return
            time.sleep(0.001)
        raise TargetDown(f"{path} never answered")


class RealServer(Stopwatch, Reference):
    started_at = 0.0

    def write_kubeconfig(self) -> None:
        """The last step before etcd starts; making keys for the real server is not its launch."""
        super().write_kubeconfig()
        self.started_at = time.perf_counter()


class OurServer(Stopwatch, Serve):
    started_at = 0.0

    def start(self) -> None:
        self.started_at = time.perf_counter()
        super().start()


class Wire:
    """A bare HTTP/1.1 client. Python's own would take longer over a request than our server does."""

    def __init__(self, server: KubectlTarget) -> None:
        url = urlsplit(server.server)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the certificate is self-signed, on loopback
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        plain = socket.create_connection(("127.0.0.1", url.port or 443))
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = context.wrap_socket(plain)
        self.reader = self.socket.makefile("rb")
        self.head = f"Host: {url.netloc}\r\nAuthorization: Bearer {server.setting('token')}\r\n"

    def encode(self, method: str, path: str, body: str = "") -> bytes:
        length = len(body.encode())
        head = f"{method} {path} HTTP/1.1\r\n{self.head}Content-Type: application/json\r\nContent-Length: {length}"
        return f"{head}\r\n\r\n{body}".encode()

    def send(self, request: bytes) -> int:
        self.socket.sendall(request)
        status, length = int(self.reader.readline().split()[1]), None
        while (line := self.reader.readline()) != b"\r\n":
            if line[:15].lower() == b"content-length:":
                length = int(line[15:])
        if length is not None:
            self.reader.read(length)
            return status
        while size := int(self.reader.readline(), 16):
            self.reader.read(size + 2)
        self.reader.readline()
        return status


def server_round(server: RealServer | OurServer, workload: Workload) -> Round:
    with server:
        wire = Wire(server)
        definitions = [wire.encode("POST", CRDS, crd) for crd in workload["crds"]]
        lists = [wire.encode("GET", list_path(json.loads(crd))) for crd in workload["crds"]]
        start = time.perf_counter()
        statuses = [wire.send(definition) for definition in definitions]
        for request in lists:
            while wire.send(request) != 200 and time.perf_counter() < start + 60:
                time.sleep(0.002)
        register = time.perf_counter() - start

        time.sleep(6)  # the real server holds creates back for two seconds while a CRD is under five old
        creates = [wire.encode("POST", create["path"], create["body"]) for create in workload["creates"]]
        statuses += [wire.send(create) for create in creates]
        passes = []
        for _ in range(PASSES):
            start = time.perf_counter()
            for create in creates:
                wire.send(create)
            passes.append((time.perf_counter() - start) / len(creates))
        launch, memory = server.ready_at - server.started_at, resident_mb([p.pid for p in server.processes])
        create_ms, harness_ms = statistics.median(passes) * 1000, harness_create_ms(server, workload)
        return Round(launch * 1000, register * 1000, create_ms, harness_ms, memory, statuses)


def harness_create_ms(target: Target, workload: Workload) -> float:
    """A create as the conformance harness sends it: through Python's HTTP client, or through a pipe to Node.js."""
    passes = []
    for _ in range(1 + PASSES):
        start = time.perf_counter()
        for create in workload["creates"]:
            target.request("POST", create["path"], create["body"])
        passes.append((time.perf_counter() - start) / len(workload["creates"]))
    return statistics.median(passes[1:]) * 1000


def package_round(workload_file: Path) -> Round:
    # With this variable, Node.js reads a bundle of certificates before it runs anything.
    environment = {name: value for name, value in os.environ.items() if name != "NODE_EXTRA_CA_CERTS"}
    start = time.perf_counter()
    argv = ["node", str(Path(__file__).with_name("package.js")), str(workload_file), str(PASSES)]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as node:
        assert node.stdout
        node.stdout.readline()
        launch = time.perf_counter() - start
        result = json.loads(node.stdout.readline())
        create = statistics.median(result["createMs"])
        memory = resident_mb([node.pid])
    workload: Workload = json.loads(workload_file.read_text())
    with Wasm(Path("pkg")) as package:
        if any(package.request("POST", CRDS, crd).status != 201 for crd in workload["crds"]):
            raise TargetDown("the package refused a CRD")
        harness_ms = harness_create_ms(package, workload)
    return Round(launch * 1000, result["registerMs"], create, harness_ms, memory, result["statuses"])


def list_path(crd: dict[str, dict[str, list[dict[str, str]]]]) -> str:
    plural, _, group = str(crd["metadata"]["name"]).partition(".")
    version = next(version["name"] for version in crd["spec"]["versions"] if version["served"])
    return f"/apis/{group}/{version}/{plural}"


def resident_mb(pids: list[int]) -> float:
    table = subprocess.run(["ps", "-o", "rss=", "-p", ",".join(map(str, pids))], capture_output=True, check=True)
    return sum(map(int, table.stdout.split())) * 1024 / 1e6
