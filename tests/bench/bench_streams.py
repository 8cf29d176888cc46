"""check and fmt beside libyaml and pgn-extract; their memory; and how they scale."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import measure, program, report, require, tool

MEGABYTES = 40
RUNS = 5

# Each gives an equal share of the games.
HEADERS = [
    ["--game", "nim", "--start", "31+25+18+12+9+7+5"],
    ["--game", "kayles", "--start", "30+14", "--players", "Ann,Bo"],
    ["--rule", "0.137", "--start", "60+35", "--play", "misere"],
    ["--rule", "0.504", "--start", "25+24+9"],
    ["--board", "hex 3x3", "--start", "b2=N2M3", "--players", "Cy,Di"],
    ["--board", "cairo 14", "--start", "5=N2M2 6=N2M1 14=N1M2"],
]

# Kasparov-Topalov, Wijk aan Zee 1999, and Anderssen-Kieseritzky, London 1851.
CHESS = ["""e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1
    a6 Nc1 O-O-O Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 Qd6
    Rxd4 cxd4 Re7+ Kb6 Qxd4+ Kxa5 b4+ Ka4 Qc3 Qxd5 Ra7 Bb7 Rxb7 Qc4 Qxf6 Kxa3 Qxa6+ Kxb4 c3+ Kxc3
    Qa1+ Kd2 Qb2+ Kd1 Bf1 Rd2 Rd7 Rxd7 Bxc4 bxc4 Qxh8 Rd3 Qa8 c3 Qa4+ Ke1 f4 f5 Kc1 Rd2 Qa7""",
         """e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4
    Qg6 h5 Qg5 Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6
    Be7#"""]


def write_games(path):
    """Returns how many plies the file has."""
    kinds = [measure([tool("play"), *header, "--auto", 2000, "--seed", seed, "--error-rate", 1])
             .output.split("---\n")[1:] for seed, header in enumerate(HEADERS)]
    mixed = "".join("---\n" + game for games in zip(*kinds) for game in games)
    text = mixed * (MEGABYTES * 10**6 // len(mixed) + 1)
    path.write_text(text)
    return text.count("\n  - ")


def write_chess(path, plies):
    games = "".join(
        '[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n'
        + " ".join(f"{i // 2 + 1}. {move}" if i % 2 == 0 else move
                   for i, move in enumerate(game.split())) + " 1-0\n\n" for game in CHESS)
    each = sum(len(game.split()) for game in CHESS)
    path.write_text(games * (plies // each))
    return plies // each * each


def fastest(commands):
    """Takes turns, so that a busy spell of the machine falls on all alike."""
    rounds = [[measure(command, keep_output=False).seconds for command in commands]
              for _ in range(RUNS)]
    return [min(times) for times in zip(*rounds)]


def compare_speeds(folder, games, plies):
    commands = [[program("yaml_events"), games], [tool("check"), "-j1", games],
                [tool("check"), "-j2", games], [tool("fmt"), "-j1", games]]
    peer = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
    if peer:
        chess = folder / "chess.pgn"
        chess_plies = write_chess(chess, plies // 2)
        echoed = measure([peer, "--quiet", chess]).output
        require(echoed.count("[White ") == chess.read_text().count("[White "), "illegal chess")
        commands += [[peer, "--quiet", "-r", chess], [peer, "--quiet", chess]]
    bare, one, two, rewrite, *peers = fastest(commands)
    report(f"check -j1 on {games.stat().st_size / 1e6:.0f} MB", plies / one / 1e6, "M plies/s")
    report("check -j1 against libyaml's event loop", bare / one, "times", at_least=0.7)
    report("check -j2 against libyaml's event loop", bare / two, "times", at_least=1.25)
    if not peer:
        print("pgn-extract is not installed, so it is not compared")
        return
    report("check -j1 against pgn-extract -r, in plies a second",
           plies / one * peers[0] / chess_plies, "times", at_least=2)
    report("fmt -j1 against pgn-extract's rewriting",
           plies / rewrite * peers[1] / chess_plies, "times", at_least=2)


def compare_with_positions(folder, games):
    """Every entry is then a mapping, so libyaml reads every line."""
    spelled = folder / "positions.yaml"
    measure([tool("fmt"), "--positions", "-o", spelled],
            given=games.read_text()[:MEGABYTES * 10**6 // 4].rpartition("---\n")[0])
    bare, one = fastest([[program("yaml_events"), spelled], [tool("check"), "-j1", spelled]])
    report("check -j1 against the event loop, every position stated", bare / one, "times")


def compare_memory(games):
    once = measure([tool("check"), games]).mebibytes
    with subprocess.Popen(["cat"] + [games] * 10, stdout=subprocess.PIPE) as cat:
        tenfold = measure([tool("check"), f"/proc/{os.getpid()}/fd/{cat.stdout.fileno()}"])
    report("check's peak memory", once, "MiB", at_most=32)
    report("check's peak memory on one stream ten times as long", tenfold.mebibytes, "MiB",
           at_most=32)


def compare_scales(folder):
    files = []
    for count in 20_000, 200_000:
        heaps = range(2, count + 2)
        files.append(folder / f"{count}.yaml")
        files[-1].write_text(
            f"game: nim\nstart: {'+'.join(map(str, heaps))}\nmoves:\n"
            + "".join(f"  - move: {heap}>0\n    variations: [[{heap}>1]]\n" for heap in heaps))
    for name in "check", "fmt":
        small, large = fastest([[tool(name), file] for file in files])
        report(f"{name}: 200,000 heaps, moves and variations against 20,000",
               large / small, "times")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    records = scratch / "games.yaml"
    compare_speeds(scratch, records, write_games(records))
    compare_with_positions(scratch, records)
    compare_memory(records)
    compare_scales(scratch)
