from firmware.codes import BOMBER, FIGHTER, LOST
from serial_console.game import Game
from tactics.players.machine import Machine
from teletype.orders import Move


def play(seed):
    game, machines = Game(seed), {side: Machine("cadet", side, seed * 2 + side) for side in (BOMBER, FIGHTER)}
    views = game.first_views
    while not game.winner:
        for side, view in views.items():
            machines[side].observe(view.words)
        side = BOMBER if game.awaits(BOMBER) else FIGHTER
        views = game.play(Move.of(side, machines[side].order()))
    return game


def test_cadets_are_legal_varied_and_never_hit_the_ground():
    games = [play(seed) for seed in range(60)]
    assert {game.winner for game in games} == {BOMBER, FIGHTER}
    assert len({tuple(game.moves) for game in games}) == 60
    for chronicle in (game.chronicle() for game in games):
        assert all(track.fate != LOST for track in chronicle.fighters)
        assert all(track.fate != LOST or not chronicle.last.fuel(track.index) for track in chronicle.bombers)
