"""The Universe's solver, as whole processes, beside the plain search and an earlier prototype."""
import json
from pathlib import Path

from timing import measure, program, report, require, tool

PENTAGONS = ("{links: [c0-c1, c0-c2, c1-c2, c0-c3, c1-c3, c0-c4, c1-c5, c0-c6, c4-c6, c1-c7, "
             "c5-c7, c2-c8, c4-c8, c2-c9, c5-c9, c3-c10, c6-c10, c3-c11, c7-c11, c2-c12, "
             "c8-c12, c9-c12, c3-c13, c10-c13, c11-c13]}")

# Board, start, nim-value, and the positions expanded, all from a separately written prototype of
# the pruned search. It expanded about a million positions a second.
VALUES = [
    ("hex 3x3", "b2=N2M3", 1, 15655),
    ("hex 3x3", "a1=N2M3", 1, 32456),
    ("square 3x3", "b2=N2M3", 1, 3522),
    ("square 4x3", "b2=N2M3", 2, 88808),
    ("hex 5x2", "c1=N2M3", 1, 15441),
    ("triangle 7x2", "d1=N2M3", 1, 17548),
    ("hex 3x3", "b2=N3M2", 0, 99357),
    ("hex 3x3", "a1=N2M3 c3=N1M2", 1, 100336),
    ("hex 3x3", "a1=N2M3 c3=N2M3", 0, 281314),
    ("hex 4x3", "b2=N2M3", 1, 511060),
    (PENTAGONS, "c0=N2M3", 1, 1494570),
    (PENTAGONS, "c0=N2M3 c13=N1M2", 1, 14142414),
    ("square 4x4", "b2=N2M3", 1, 9326352),
]


def solve_outcome(board, start, *options, runs=1):
    run = measure([tool("solve"), "--outcome", "--format", "json", *options], runs,
                  given=f"game: universe\nboard: {board}\nstart: {start}\n")
    require(json.loads(run.output)["outcome"] == "first", f"the first player wins from {start}")
    return run


def beside_the_plain_search():
    plain = measure([program("universe_search"), "plain", 1, "hex 3x3", "b2=N2M3"])
    require(plain.output.split() == ["1", "3255977"], f"the plain search gave {plain.output}")
    fast = solve_outcome("hex 3x3", "b2=N2M3", runs=5)
    report("hex 3x3, b2=N2M3: plain search", plain.seconds, "s")
    report("hex 3x3, b2=N2M3: solve --outcome", fast.seconds * 1000, "ms")
    report("  times faster", plain.seconds / fast.seconds, "x", at_least=300)


def beside_the_prototype():
    seconds = 0
    for board, start, value, positions in VALUES:
        name = "pentagons" if board == PENTAGONS else board
        links = board.removeprefix("{links: [").removesuffix("]}").replace(",", "")
        run = measure([program("universe_search"), "value", 0, links, start],
                      runs=3 if positions < 10**6 else 1)
        require(int(run.output.split()[0]) == value, f"{name}, {start} has value {value}")
        report(f"value of {name}, {start}", run.seconds * 1000, "ms")
        seconds += run.seconds
    prototype = sum(row[3] for row in VALUES) / 10**6
    report("  times faster than the prototype, in all", prototype / seconds, "x", at_least=3)


def the_largest_case():
    run = solve_outcome(PENTAGONS, "c4=N2M2 c5=N2M1 c13=N1M2", "--memory", "7G", "--time", 3600)
    report("14 pentagons, three stacks: solve --outcome", run.seconds, "s", at_most=45)
    report("  peak memory", run.mebibytes, "MiB", at_most=8192)


def whole_games():
    """The test game, and a random game from each cell."""
    test_game = Path(__file__).parents[2] / "records" / "test-play.yaml"
    report("the test game: annotate", measure([tool("annotate"), test_game], runs=5).seconds * 1000,
           "ms", at_most=500)
    slowest = 0
    for cell in range(1, 15):
        game = measure([tool("play"), "--auto", 1, "--seed", cell, "--error-rate", 1, "--game",
                        "universe", "--board", "cairo 14", "--start", f"{cell}=N2M3"]).output
        run = measure([tool("annotate"), "--strict"], given=game)
        require("\noutcome: " in run.output, f"the game from cell {cell} has an outcome")
        slowest = max(slowest, run.seconds)
    report("cairo 14, one N2M3: annotate, the slowest of 14 games", slowest, "s", at_most=5)


beside_the_plain_search()
beside_the_prototype()
the_largest_case()
whole_games()
