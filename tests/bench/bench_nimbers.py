"""Nim-values beside two research solvers, and the published results that take a while.

OGSOLVE is the path of Piotr Beling's ogsolve (github.com/beling/impartial-games), and CZAJKA that
of bin/analyze from old/ in github.com/tczajka/octal-games. With neither, the baseline is the plain
loop, on fewer heaps. NIMBERS_RULES picks some of the rows, and nothing else.
"""
import os
import re
import subprocess
import time
from statistics import geometric_mean

from timing import measure, program, report, require, tool

ROWS = {"0.6": 18, "0.14": 19, "0.36": 20, "0.64": 19, "0.74": 18, "0.104": 24, "0.376": 20,
        "0.06": 16, "0.76": 16, "0.007": 16}
PLAIN_POWER = 16

# Published by Achim Flammenkamp (wwwhomes.uni-bielefeld.de/achim/octal.html):
# rule, preperiod, period; then our targets in seconds and MiB.
PERIODS = [("0.376", 2268248, 4, 3, None),
           ("0.354", 10061916, 1180, None, None),
           ("0.104", 197769598, 11770282, 20, 1024)]

# Published by Tomek Czajka: rule, log2 of the heaps, the largest value, the first heap with it.
LARGEST = [("grundy", 21, 231, 763622), ("0.6", 21, 319, 1274955),
           ("0.04", 17, 1024, 109363), ("0.06", 17, 1045, 127083)]


def largest(rule, power):
    table = measure([tool("nimbers"), rule, "--to", 2**power - 1, "--time", 600]).output
    values = [int(match[1]) for match in re.finditer(r"\t(\d+)", table)]
    return max(values), values.index(max(values))


def time_baseline(kind, rule, heap, value):
    run = measure([program("nimbers_baseline"), kind, rule, heap])
    require(int(run.output) == value, f"the {kind} path differs on {rule}")
    return run.seconds


def time_ogsolve(rule, heap, value):
    """The better of its two sparse methods. Only rc2 has the parity bit that 0.104 needs."""
    runs = [measure([os.environ["OGSOLVE"], rule, "-n", heap, "-m", method])
            for method in (["rc2"] if rule == "0.104" else ["rc", "rc2"])]
    for run in runs:
        require(f"nimber of {heap}: {value} " in run.output, f"ogsolve differs on {rule}")
    return min(run.seconds for run in runs)


def time_czajka(rule, power):
    """It reports at each power of two, and has no last heap."""
    started = time.perf_counter()
    with subprocess.Popen([os.environ["CZAJKA"], rule], stdout=subprocess.PIPE, text=True) as peer:
        line = next(line for line in peer.stdout if line.startswith(f"n=2^{power} "))
        seconds = time.perf_counter() - started
        peer.kill()
    value, heap = largest(rule, power)
    require(f"G[{heap}]={value} " in line, f"Czajka's solver differs on {rule}")
    return seconds


def compare(rule, with_peers):
    power = ROWS[rule] if with_peers else PLAIN_POWER
    heap = 2**power
    command = [tool("nimbers"), rule, "--from", heap, "--to", heap]
    ours = measure(command, runs=3)
    value = int(ours.output.split()[1])
    rivals = {}
    if "OGSOLVE" in os.environ:
        rivals["ogsolve"] = time_ogsolve(rule, heap, value)
    if "CZAJKA" in os.environ:
        rivals["Czajka"] = time_czajka(rule, power)
    if not with_peers:
        rivals["the plain loop"] = time_baseline("plain", rule, heap, value)
    rival = min(rivals, key=rivals.get)
    ratio = rivals[rival] / ours.seconds
    report(f"nimbers {rule} to 2^{power}, against {rival} ({rivals[rival]:.2f} s)", ratio, "times",
           at_least=1.5 if with_peers else None)
    report("  on one thread", rivals[rival] / measure(command + ["-j1"]).seconds, "times")
    report("  on one thread, portable path",
           rivals[rival] / time_baseline("portable", rule, heap, value), "times")
    return ratio


def reproduce():
    for rule, preperiod, period, seconds, mebibytes in PERIODS:
        run = measure([tool("nimbers"), rule, "--period", "--time", 600])
        require(run.output == f"preperiod {preperiod}\nperiod {period}\n", f"period of {rule}")
        report(f"nimbers {rule} --period", run.seconds, "s", at_most=seconds)
        report("  peak memory", run.mebibytes, "MiB", at_most=mebibytes)
    for rule, power, value, heap in LARGEST:
        require(largest(rule, power) == (value, heap), f"largest value of {rule}")
        report(f"nimbers {rule} below 2^{power}: largest value, as published", value, "")


def main():
    with_peers = "OGSOLVE" in os.environ or "CZAJKA" in os.environ
    chosen = os.environ.get("NIMBERS_RULES", "").split()
    ratios = [compare(rule, with_peers) for rule in chosen or ROWS]
    report("nimbers, geometric mean of the rows", geometric_mean(ratios), "times",
           at_least=4.5 if with_peers else None)
    if not chosen:
        reproduce()


main()
