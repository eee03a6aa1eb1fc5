"""hdsim submit, against a one-node Slurm of the test's own on the loopback address."""

import getpass
import ipaddress
import os
import re
import resource
import shutil
import socket
import subprocess
import time
import unittest

from harness import CAMPAIGN, PROGRAM, SMALL, SOURCE, ProgramTest, skip_all

os.environ["PATH"] += ":/usr/sbin"
HOST = socket.gethostname().split(".")[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def slurm_configuration(folder, memory_mb):
    return f"""\
ClusterName=test
SlurmctldHost={HOST}(127.0.0.1)
SlurmctldPort={free_port()}
SlurmdPort={free_port()}
SlurmUser={getpass.getuser()}
SlurmdUser={getpass.getuser()}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={HOST} NodeAddr=127.0.0.1 CPUs=4 RealMemory={memory_mb}
MaxArraySize=10
PartitionName=test Nodes={HOST} Default=YES State=UP
"""


class Slurm(ProgramTest):
    def daemon(self, *command):
        with open(self.folder / "daemons.log", "a") as log:
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def wait_until(self, ready):
        deadline = time.monotonic() + 60
        while not ready():
            self.assertLess(time.monotonic(), deadline, self.read("daemons.log"))
            time.sleep(0.2)

    def start_slurm(self, memory_mb):
        folder = self.folder
        self.write("slurm.conf", slurm_configuration(folder, memory_mb))
        self.environment = {**os.environ, "SLURM_CONF": str(folder / "slurm.conf")}
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        munge_files = {
            "key-file": "key",
            "socket": "socket",
            "pid-file": "pid",
            "seed-file": "seed",
        }
        self.daemon(
            "munged",
            "-F",
            "-f",
            *(f"--{flag}={folder}/munge.{end}" for flag, end in munge_files.items()),
        )
        self.wait_until((folder / "munge.socket").exists)
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D")
        query = ["sinfo", "--noheader", "--format=%t"]
        self.wait_until(
            lambda: (
                subprocess.run(query, env=self.environment, capture_output=True, check=False).stdout
                == b"idle\n"
            )
        )

    def slurm(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True)

    def submit(self, *arguments, **options):
        return self.hdsim(
            "submit",
            "input.yaml",
            "-o",
            "out",
            *arguments,
            env=self.environment,
            timeout=180,
            **options,
        )

    def test_options_of_sbatch_and_a_cancelled_array(self):
        self.start_slurm(memory_mb=8000)
        self.write("input.yaml", SMALL + "sweep: {model.bits: [1, 8]}")
        self.assertIn("at most 10", self.submit("--shards=11", status=2).stderr)

        program = self.folder / "version=1/hdsim"
        program.parent.mkdir()
        shutil.copy(PROGRAM, program)
        (program.parent / "configs").symlink_to(SOURCE / "configs")
        self.submit("--shards=2", "--wait", "--", "--quiet", "-a", "0-1%2", program=program)
        first = self.read("out/results.csv")

        def hide_the_nodes_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))

        larger = ["--shards=2", "--set=trials=500000", "--", "--hold", "--array=0-1%1"]
        said = self.submit(*larger, preexec_fn=hide_the_nodes_memory).stderr
        array, merge = re.findall(r"[Jj]ob (\d+)", said)
        self.assertRegex(
            self.slurm("scontrol", "show", "job", array),
            r"(?s)ArrayTaskThrottle=1.*MinMemoryNode=1\d{3}M",
        )
        self.assertNotIn("Array", self.slurm("scontrol", "show", "job", merge))
        self.slurm("scancel", array)
        self.slurm("scontrol", "release", merge)
        self.wait_until(lambda: not self.slurm("squeue", "--noheader"))
        self.assertIn("JobState=FAILED", self.slurm("scontrol", "show", "job", merge))
        self.assertIn("holds no results of the study", self.read("out/slurm/merge.log"))
        self.assertEqual(self.read("out/results.csv"), first)

    def test_a_job_array_gives_the_same_bytes(self):
        self.start_slurm(memory_mb=1)  # As when the configuration gives none.
        self.results(CAMPAIGN, out="whole")
        out = "it's $HOME; 100%a"
        submit = ["submit", "input.yaml", "-o", out, "--shards", "4", "--wait", "--"]
        done = self.hdsim(*submit, "--partition=test", env=self.environment, timeout=180)
        self.assertIn("report.html", done.stdout)
        self.assertEqual(self.read(f"{out}/results.csv"), self.read("whole/results.csv"))
        self.assertIn("9 of the 36 points", self.read(f"{out}/slurm/shard-3.log"))

        refused = self.hdsim(
            *submit, "--partition=absent", env=self.environment, status=1, timeout=180
        )
        self.assertIn("sbatch did not take the job", refused.stderr)


if __name__ == "__main__":
    if not all(map(shutil.which, ["munged", "slurmctld", "slurmd", "sbatch"])):
        skip_all("Slurm is not installed.")
    # The daemons listen on the address of the host's name.
    if not ipaddress.ip_address(socket.gethostbyname(HOST)).is_loopback:
        skip_all(f"{HOST} does not resolve to a loopback address.")
    unittest.main()
