"""One side's questions and answers. All that it knows of the game is in that side's own report."""

from firmware import core_map as at
from firmware.bombers import fuel_left
from firmware.codes import BOMBER, BOMBERS, FIGHTER, FIGHTERS, GRIDS, HOLD, IN_PLAY, WEST
from firmware.core_map import MOST_STEPS, Words, new_words
from firmware.space import BASE, cube_at, grid_covers, grid_fits, in_sky
from pdp8.source import host, keyboard, printer, text
from pdp8.source.keyboard import begins, next_of
from pdp8.source.machine import pause
from pdp8.source.printer import OPEN, close, new_line, put, say, write, write_numbered
from pdp8.source.wording import greet, say_messages, write_place

bomber_order = new_words(BOMBERS)
fighter_order = new_words(at.ORDER_WORDS)

side: int
report: Words
order: Words
fleet: int  # How many aircraft the side has.
fates: int  # Where their fates are in the report. Their cubes come straight after.
placed: int
awaited: int
aircraft: int  # The one to be asked about next.
bonus_told: int  # The aircraft that have been looked at for a bonus this turn.


def serve_bomber() -> None:
    """This task runs first, so it empties both rings and begins the first game."""
    global side, report, order, fleet, fates
    keyboard.bomber_keys[keyboard.STRUCK] = 0
    keyboard.fighter_keys[keyboard.STRUCK] = 0
    host.new_game()
    side = BOMBER
    report = host.to_bomber
    order = bomber_order
    fleet = BOMBERS
    fates = at.BOMBER_FATE
    keyboard.attach(keyboard.bomber_keys)
    printer.attach(printer.CONSOLE)
    converse()


def serve_fighter() -> None:
    global side, report, order, fleet, fates
    side = FIGHTER
    report = host.to_fighter
    order = fighter_order
    fleet = FIGHTERS
    fates = at.FIGHTER_FATE
    keyboard.attach(keyboard.fighter_keys)
    printer.attach(printer.SECOND_LINE)
    converse()


def converse() -> None:
    global awaited, aircraft
    while True:
        awaited = host.awaits(side)
        if report[at.FRESH]:
            hear()
        elif awaited and aircraft == fleet:
            aircraft = 0
            host.hand_in(side, order, report)
        elif awaited and report[fates + aircraft] != IN_PLAY:
            aircraft += 1
        else:
            if awaited:
                prompt()
            if read_line():
                answer()


def hear() -> None:
    global placed, aircraft, bonus_told
    placed = report[fates + fleet]
    if not placed and not report[at.WINNER]:
        greet(side)
    say_messages(report)
    aircraft = bonus_told = order[0] = 0
    host.mark_read(report)


def wants_grids() -> bool:
    return side == FIGHTER and not placed and not order[0]


def prompt() -> None:
    global bonus_told
    if wants_grids():
        say(text.GRIDS_PROMPT)
        return
    if bonus_told <= aircraft and report[at.FIGHTER_BONUS + aircraft]:
        say(text.BONUS)
    bonus_told = aircraft + 1
    write_numbered(text.AIRCRAFT_PROMPT, bonus_told)


def read_line() -> int:
    """Returns the length of the line. News, or the start of this side's turn, cancels it."""
    keyboard.begin_line()
    while not report[at.FRESH] and host.awaits(side) == awaited:
        if keyboard.keys_waiting() and keyboard.edit(keyboard.take_key()):
            new_line()
            return keyboard.length
        pause()
    if printer.column:
        new_line()
    return 0


def answer() -> None:
    if begins(text.WHERE):
        where()
    elif begins(text.RESIGN):
        write(text.CONFIRM)
        if read_line() and begins(text.YES):
            host.give_up(side, report)
    elif not awaited:
        say(text.WAIT)
    elif side == BOMBER:
        if placed:
            take_step()
        else:
            take_bomber()
    elif placed:
        take_steps()
    elif wants_grids():
        take_grids()
    else:
        take_fighter()


def where() -> None:
    for one in range(BOMBERS):
        if placed and one < fleet and report[fates + one] == IN_PLAY:
            put(OPEN)
            write_place(one, report[fates + fleet + one])
            if side == BOMBER:
                write_numbered(text.FUEL, fuel_left(report, one))
            else:
                write_numbered(text.KILLS, report[at.FIGHTER_KILLS + one])
            close()


def figure() -> int:
    return next_of(text.FIGURES)


def all_read() -> bool:
    return keyboard.cursor == keyboard.length


def take_bomber() -> None:
    global aircraft
    cube = order[aircraft] = cube_at(BASE, figure(), figure())
    if all_read() and in_sky(cube):
        aircraft += 1
    else:
        say(text.BAD_BOMBER)


def square() -> int:
    return cube_at(figure() + 1, figure(), 0)


def take_grids() -> None:
    first = square()
    second = order[1] = square()
    size = report[at.GRID_SIZE]
    if all_read() and grid_fits(first, size) and grid_fits(second, size):
        order[0] = first
    else:
        say(text.BAD_GRIDS)


def take_fighter() -> None:
    global aircraft
    cube = order[GRIDS + aircraft] = square() + figure()
    size = report[at.GRID_SIZE]
    if all_read() and in_sky(cube) and (grid_covers(order[0], size, cube) or grid_covers(order[1], size, cube)):
        aircraft += 1
    else:
        say(text.BAD_FIGHTER)


def take_step() -> None:
    global aircraft
    last = BOMBERS if begins(text.ALL) else aircraft + 1
    step = next_of(text.STEPS)
    if not all_read() or step > WEST:
        say(text.BAD_STEP)
        return
    while aircraft < last:
        order[aircraft] = step
        aircraft += 1


def take_steps() -> None:
    global aircraft
    count = 0
    for place in range(MOST_STEPS):
        step = next_of(text.STEPS)
        if HOLD < step <= WEST:
            count += 1
        else:
            step = HOLD
        order[aircraft * MOST_STEPS + place] = step
    steps = report[at.STEPS]
    if count == keyboard.length and (count == steps or count == steps + report[at.FIGHTER_BONUS + aircraft]):
        aircraft += 1
    else:
        say(text.BAD_STEPS)
