"""Drives headless Chromium through its DevTools pipe, which needs no driver and opens no port."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1280,900",
]
# Chromium reads commands from descriptor 3 and writes to descriptor 4.
REDIRECT = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'


class Browser:
    """One offline tab. `problems` collects its errors, warnings and requests for other files."""

    def __init__(self, program: str, folder: Path) -> None:
        flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._process = subprocess.Popen(
            ["sh", "-c", REDIRECT, "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._received = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        self._url = ""
        self._downloads = folder
        self._events: list[dict[str, Any]] = []
        self.problems: list[Any] = []

        self.call(
            "Browser.setDownloadBehavior",
            behavior="allowAndName",
            downloadPath=str(folder),
            eventsEnabled=True,
        )
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call(
            "Network.emulateNetworkConditions",
            offline=True,
            latency=0,
            downloadThroughput=-1,
            uploadThroughput=-1,
        )

    def close(self) -> None:
        """Chromium exits when its pipe closes."""
        self._process.communicate()

    def call(self, method: str, **params: Any) -> Any:
        assert self._process.stdin
        self._calls += 1
        command = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def open(self, file: Path) -> None:
        """Returns once the window is drawn."""
        self._url = file.resolve().as_uri()
        self._events.clear()
        self.call("Page.navigate", url=self._url)
        self._wait_for("Page.loadEventFired")
        self.settle()

    def settle(self) -> None:
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def evaluate(self, script: str) -> Any:
        reply = self.call(
            "Runtime.evaluate",
            expression=script,
            returnByValue=True,
            awaitPromise=True,
            userGesture=True,
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def download(self, script: str) -> bytes:
        """The file that a script makes the page save."""
        self._events.clear()
        self.evaluate(script)
        saved = self._wait_for("Browser.downloadProgress", state="completed")
        return (self._downloads / str(saved["guid"])).read_bytes()

    def _wait_for(self, method: str, **params: str) -> Any:
        while True:
            if not self._events:
                self._receive()
            event = self._events.pop(0)
            if event.get("method") == method and params.items() <= event["params"].items():
                return event["params"]

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._received:
            chunk = self._process.stdout.read(1 << 20)
            if not chunk:
                raise RuntimeError("Chromium has exited")
            self._received += chunk
        text, self._received = self._received.split(b"\0", 1)
        message = json.loads(text)
        method, params = message.get("method"), message.get("params")
        if method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") or (
            method == "Network.requestWillBeSent" and params["request"]["url"] != self._url
        ):
            self.problems.append(params)
        self._events.append(message)
        return message
