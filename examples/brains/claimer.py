#!/usr/bin/env python3
"""A Bolo brain that drives to the nearest base it can claim. See docs/reference/brains.md.

Try it:  bolo play --brain "python3 examples/brains/claimer.py"
"""

import heapq
import json
import math
import sys
from collections import Counter
from typing import Any

Square = tuple[int, int]
Json = dict[str, Any]

# Roughly how long a square takes to cross. Walls are missing, so no route goes through one.
COST = {"=": 3, ".": 4, "T": 8, "s": 16, "o": 16, ":": 16, "-": 24, "b": 24}
WATER = "~-b"
IN_RANGE = [(x, y) for x in range(-8, 9) for y in range(-8, 9) if math.hypot(x, y) <= 8]


class Claimer:
    def __init__(self, hello: Json) -> None:
        self.map = [list(row) for row in hello["map"]]
        self.mines = {(mine["x"], mine["y"]) for mine in hello["mines"]}
        self.route: list[Square] = []
        self.plan_at = 0.0

    def think(self, seen: Json) -> dict[str, bool]:
        for change in seen["changes"]:
            x, y = change["x"], change["y"]
            self.map[y][x] = change["terrain"]
            (self.mines.add if change["mine"] else self.mines.discard)((x, y))

        me = seen["me"]
        here = (int(me["x"]), int(me["y"]))
        if here in self.route:
            del self.route[: self.route.index(here) + 1]
            if not self.route:
                self.plan_at = seen["time"] + 0.2
        strayed = bool(self.route) and math.dist(here, self.route[0]) > 2
        if me["alive"] and (strayed or seen["time"] >= self.plan_at):
            self.route, self.plan_at = self.plan(here, seen), seen["time"] + 4
        return self.drive(me) if me["alive"] and self.route else {"brake": True}

    def plan(self, start: Square, seen: Json) -> list[Square]:
        """The cheapest way to a base that is there for the taking, by Dijkstra's method."""
        bases = [b for b in seen["bases"] if b["allegiance"] in ("neutral", "enemy")]
        goals = {(b["x"], b["y"]) for b in bases if not b["solid"]}
        pillboxes = [p for p in seen["pillboxes"] if p["x"] is not None and p["armour"]]
        guns = [(p["x"], p["y"]) for p in pillboxes if p["allegiance"] in ("neutral", "enemy")]
        danger = Counter((x + east, y + south) for x, y in guns for east, south in IN_RANGE)
        barred = self.mines | {(b["x"], b["y"]) for b in bases if b["solid"]}
        barred |= {(p["x"], p["y"]) for p in pillboxes}

        # A boat is left behind at the shore, so where one can go depends on having one.
        queue: list[tuple[int, Square, bool, list[Square]]] = [(0, start, seen["me"]["afloat"], [])]
        visited = set()
        while queue and goals:
            cost, (x, y), afloat, route = heapq.heappop(queue)
            if (x, y) in goals:
                return route
            for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if step in barred or not (10 <= step[0] < 246 and 10 <= step[1] < 246):
                    continue
                terrain = self.map[step[1]][step[0]]
                sailing = afloat and terrain in WATER
                if (sailing or terrain in COST) and (step, sailing) not in visited:
                    visited.add((step, sailing))
                    price = (3 if sailing else COST[terrain]) * (1 + 4 * danger[step])
                    heapq.heappush(queue, (cost + price, step, sailing, [*route, step]))
        return []

    def drive(self, me: Json) -> dict[str, bool]:
        """Turns to the middle of the next square, and moves only when facing it."""
        x, y = self.route[0]
        bearing = math.degrees(math.atan2(x + 0.5 - me["x"], me["y"] - y - 0.5))
        turn = (bearing - me["heading"] + 180) % 360 - 180
        facing = abs(turn) < 25
        return {"left": turn < -5, "right": turn > 5, "accelerate": facing, "brake": not facing}


def main() -> None:
    hello = json.loads(sys.stdin.readline() or sys.exit())
    if hello["version"] != 1:
        sys.exit(f"this brain speaks version 1, not {hello['version']}")
    brain = Claimer(hello)
    for line in sys.stdin:
        seen = json.loads(line)
        if seen["type"] == "observation":
            print(json.dumps({"turn": seen["turn"], **brain.think(seen)}), flush=True)


if __name__ == "__main__":
    main()
