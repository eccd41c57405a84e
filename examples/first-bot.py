# Plays the first legal move of left, up, right, down.
import json
import sys


def choose(position):
    for key in "LURD":
        if key in position["legal"]:
            return key


for line in sys.stdin:
    print("".join(map(choose, json.loads(line))), flush=True)
