"""The rules again, as plainly as they can be put. It shares no code with the firmware.

A cube is (x, y, altitude), with the base at x = -1 and the target at x = 10.
"""

STEPS = {"N": (0, -1, 0), "S": (0, 1, 0), "E": (1, 0, 0), "W": (-1, 0, 0), "C": (0, 0, 1), "D": (0, 0, -1)}


def step(cube, letter):
    """None is the ground."""
    x, y, altitude = (a + b for a, b in zip(cube, STEPS.get(letter, (0, 0, 0)), strict=True))
    if altitude == 0:
        return None
    return (x, y, altitude) if -1 <= x <= 10 and 1 <= y <= 9 and altitude <= 9 else cube


def distance(one, other):
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


class Model:
    def __init__(self, formation, grids, fighters):
        self.bombers = {number: (-1, *place) for number, place in enumerate(formation, 1)}
        self.fighters = dict(enumerate(fighters, 1))
        self.grids = [{(x + i, y + j) for i in range(-1, 3) for j in range(-1, 3)} for x, y in grids]
        self.fuel = {}
        self.been_over = {row: set() for row in range(1, 10)}
        self.swept = {1: [], 2: []}
        self.kills = {1: 0, 2: 0}
        self.bonus = set()
        self.radio = []
        self.result = None

    def move_bombers(self, letters):
        """Returns what the Bomber and the Fighter are told."""
        arrivals, fallen = [], []
        for number in list(self.bombers):
            if fate := self.move_bomber(number, letters[number - 1], arrivals):
                fallen.append(f"(BOMBER {number} {fate})")
                del self.bombers[number]
        to_bomber, self.radio = arrivals + fallen + self.radio, []
        if bombed := [row for row, over in self.been_over.items() if len(over) >= 5]:
            self.result = f"(BOMBER WINS. TARGET {min(bombed)})"
        elif all(len(over | set(self.bombers)) < 5 for over in self.been_over.values()):
            self.result = "(FIGHTER WINS)"
        if self.result:
            return [*to_bomber, self.result], [*fallen, self.result]
        warning = ["(BOMBER IN CHANNEL)"] if any(x == 0 for x, _, _ in self.bombers.values()) else []
        return to_bomber, warning + fallen + self.radar()

    def move_bomber(self, number, letter, arrivals):
        before, cube = self.bombers[number], step(self.bombers[number], letter)
        if cube is None:
            return "LOST"
        self.bombers[number] = x, y, _ = cube
        if number in self.fuel:
            self.fuel[number] -= 1
        elif x == 0:
            self.fuel[number] = 16
        if x == 10 and number not in self.been_over[y]:
            self.been_over[y].add(number)
            arrivals.append(f"(BOMBER {number} OVER T{y})")
        claims = [fighter for fighter in self.fighters if cube in self.swept[fighter] and self.kills[fighter] < 4]
        if claims and not (x == -1 and cube == before):
            killer = min(claims, key=lambda fighter: (self.kills[fighter], fighter))
            self.kills[killer] += 1
            self.bonus.add(killer)
            return "DESTROYED"
        return "LOST" if self.fuel.get(number) == 0 else None

    def nearest(self, fighter, but=()):
        here = self.fighters[fighter]
        squares = {square for grid in self.grids if here[:2] in grid for square in grid}
        ranges = {n: distance(here, cube) for n, cube in self.bombers.items() if cube[:2] in squares and n not in but}
        return [number for number in ranges if ranges[number] == min(ranges.values())]

    def radar(self):
        shown = {fighter: self.nearest(fighter) for fighter in self.fighters}
        if len(shown) == 2 and shown[1] == shown[2] and len(shown[1]) == 1:
            cube = self.bombers[shown[1][0]]
            farther = max(shown, key=lambda fighter: (distance(self.fighters[fighter], cube), fighter))
            shown[farther] = self.nearest(farther, but=shown[1]) or shown[1]
        return [
            "({} SEES {} AT {} {} {})".format(fighter, number, *self.bombers[number]).replace("AT 10", "AT T")
            for fighter in shown
            for number in shown[fighter]
        ]

    def move_fighters(self, orders):
        crashed = []
        for fighter, letters in orders.items():
            path = [self.fighters[fighter]]
            for letter in letters:
                path.append(path[-1] and step(path[-1], letter))
            self.swept[fighter], self.fighters[fighter] = path, path[-1]
            if path[-1] is None:
                crashed.append(fighter)
                del self.fighters[fighter]
        self.bonus = set()
        self.radio = [f"({letters})" for letters in sorted(orders.values())] + ["(FIGHTER LOST)"] * len(crashed)
        return [f"(FIGHTER {fighter} LOST)" for fighter in crashed]
