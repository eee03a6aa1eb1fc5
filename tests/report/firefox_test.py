"""Opens one report in headless Firefox, through Marionette on loopback: firefox_test.py HDSIM"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from browser_test import GRID, SKIPPED, SMALL

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
USE_THE_PAGE = """
    dispatchEvent(new Event("beforeprint"));
    const isColoured = (canvas) => canvas.getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height).data
        .some((value, at, all) => at % 4 == 0 && Math.abs(value - all[at + 2]) > 60);
    const drawn = [...document.querySelectorAll("canvas")].map(isColoured);
    dispatchEvent(new Event("afterprint"));
    const filter = document.querySelector("#all-points [type=search]");
    filter.value = "bits=4 voltage<400 mV";
    filter.dispatchEvent(new Event("input"));
    return [drawn, document.querySelectorAll("#all-points tbody tr").length,
            document.querySelector("section:last-child h2").textContent];
"""


class Firefox(unittest.TestCase):
    hdsim = ""

    def start(self, profile):
        profile.mkdir()
        lines = (
            f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        port = profile / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            self.assertIsNone(process.poll())
            time.sleep(0.1)
        connection = self.enterContext(
            socket.create_connection(("127.0.0.1", int(port.read_text())))
        )
        self.stream = self.enterContext(connection.makefile("rwb"))
        self.receive()

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        self.assertIsNone(error)
        return result

    def test_the_page_draws_and_filters(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (folder / "s.yaml").write_text(json.dumps(SMALL | {"sweep": GRID}))
        command = [self.hdsim, "run", folder / "s.yaml", "-o", folder / "out"]
        subprocess.run(command, capture_output=True, check=True)
        self.start(folder / "profile")
        self.call("NewSession")
        self.call("Navigate", url=(folder / "out/report.html").as_uri())
        drawn, rows, last = self.call("ExecuteScript", script=USE_THE_PAGE, args=[])["value"]
        self.assertEqual((len(drawn), all(drawn), rows, last), (14, True, 4, "Resolved study"))


if __name__ == "__main__":
    if not shutil.which("firefox-esr"):
        print("Skipped: firefox-esr is not on the PATH.")
        sys.exit(SKIPPED)
    Firefox.hdsim = sys.argv.pop(1)
    unittest.main()
