# As first-bot.py, but it goes up if that merges larger tiles than left does.
import json
import sys


def merged(lines):
    packed = [[tile for tile in line if tile] for line in lines]
    return max([a for line in packed for a, b in zip(line, line[1:]) if a == b], default=0)


def choose(board, legal, **rest):
    order = "ULRD" if merged(zip(*board)) > merged(board) else "LURD"
    return next(key for key in order if key in legal)


for line in sys.stdin:
    print("".join(choose(**position) for position in json.loads(line)), flush=True)
