"""`himmelbett analyse`: search for strong mixes of plans, study them, or plot them."""

import argparse
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from firmware.codes import BOMBER, FIGHTER
from serial_console.errors import Problem, as_problem, cause
from serial_console.output import columns, warn
from serial_console.referee.rule_strings import add_rule_argument, parse_rules
from serial_console.saving.book_files import named_book
from serial_console.saving.durable import write_whole
from serial_console.text_files import read_text
from tactics.analysis.batches import Scorer
from tactics.analysis.double_oracle import Search, books_json
from tactics.analysis.replies import Effort
from tactics.analysis.studies import STUDIES, Setting
from tactics.players.books import Book

EXTRA = ("numba", "tqdm", "matplotlib")
MOST_CHECKPOINT_BYTES = 4 * 1024 * 1024
PLOTTED_GAMES = 400
LIMITS = {"rounds": 10_000, "games": 1_000_000, "generations": 1000, "trial_games": 10_000}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task",
        nargs="?",
        choices=("search", *STUDIES, "plot"),
        default="search",
        help="search for the best mixes (the default), or study them",
    )
    parser.add_argument("--seed", metavar="N", type=int, default=1972, help="default 1972")
    parser.add_argument("--rounds", metavar="N", type=int, default=10, help="of the search, in all; default 10")
    parser.add_argument("--checkpoint", metavar="FILE", help="save each round here, and go on from it if it exists")
    parser.add_argument(
        "--from", dest="book", metavar="BOOK", help="the mixes to study (default ace), or to start from"
    )
    parser.add_argument("--out", metavar="FILE", help="for the mixes that a search finds, or for the plot")
    parser.add_argument(
        "--games", metavar="N", type=int, default=4000, help="fresh games for each figure; default 4000"
    )
    parser.add_argument("--generations", metavar="N", type=int, default=12, help="in a search for a reply; default 12")
    parser.add_argument("--trial-games", metavar="N", type=int, default=60, help="for a plan in each; default 60")
    add_rule_argument(parser)


def run(options: argparse.Namespace) -> None:
    rules = parse_rules(options.rule)
    for name, most in LIMITS.items():
        if not 1 <= getattr(options, name) <= most:
            raise Problem(f"--{name.replace('_', '-')} must be from 1 to {most}")
    for path in filter(None, (options.out, options.checkpoint)):
        if Path(path).is_dir() or not Path(path).absolute().parent.is_dir():
            raise Problem(f"cannot write {path}: give a file in a folder that exists")
    if missing := [name for name in EXTRA if not find_spec(name)]:
        raise Problem(
            f"analyse needs {', '.join(missing)}: in the clone, run make analysis, or pip install '.[analysis]'"
        )
    books = {side: named_book(options.book or "ace", side) for side in (BOMBER, FIGHTER)}
    if not all(book.plans for book in books.values()):
        raise Problem(f"{options.book} has no plans to study: use veteran, ace or a file")
    if options.task == "plot":
        _plot(books, options)
        return
    search = _search_so_far(options, rules, books) if options.task == "search" else None

    from tqdm import tqdm

    effort = Effort(options.generations, options.trial_games)
    # A round plays two searches, and about half as much again to fill in the matrix.
    total = round(3 * effort.cost * (options.rounds - search.rounds)) if search else None
    with tqdm(total=total, unit=" games", unit_scale=True, disable=None, leave=False) as bar:
        scorer = Scorer(f"{options.seed} {options.task}", rules, bar.update, notice=warn)
        if search:
            books = _go_on_with(search, scorer, effort, options, lambda text: bar.write(text, sys.stdout))
            rows = [["On fresh games the Bomber wins", str(scorer.score(books[BOMBER], books[FIGHTER], options.games))]]
        else:
            rows = list(STUDIES[options.task](Setting(scorer, books, options.games, effort)))
    print(columns(rows))


def _search_so_far(options: argparse.Namespace, rules: dict[str, str], books: dict[int, Book]) -> Search:
    if not (options.checkpoint and Path(options.checkpoint).exists()):
        return Search.begun(options.seed, rules, books if options.book else None)
    try:
        search = Search.resumed(read_text(options.checkpoint, "checkpoint", MOST_CHECKPOINT_BYTES))
    except (ValueError, KeyError, TypeError) as error:
        raise Problem(f"{options.checkpoint} cannot be resumed: {cause(error)}") from None
    if (search.seed, search.rules) != (options.seed, rules):
        flags = "".join(f" --rule {name}={setting}" for name, setting in search.rules.items())
        raise Problem(f"{options.checkpoint} belongs to another search: give --seed {search.seed}{flags}")
    return search


def _go_on_with(
    search: Search, scorer: Scorer, effort: Effort, options: argparse.Namespace, say: Callable[[str], None]
) -> dict[int, Book]:
    while search.rounds < options.rounds:
        scores = search.play_round(scorer, effort)
        _save(options.checkpoint, search.checkpoint())
        say(
            f"Round {search.rounds}: the Bomber wins {scores[BOMBER].share:.1%} with his best reply, "
            f"{scores[FIGHTER].share:.1%} against the Fighter's, and now {search.value():.1%} by the matrix"
        )
    books = search.mixes(scorer, effort)
    scorer.dice.seed(f"{search.seed} fresh games")
    _save(options.out, books_json(books))
    return books


def _save(path: str | None, text: str) -> None:
    if path:
        with as_problem(f"cannot write {path}"):
            write_whole(Path(path).absolute(), text.encode())


def _plot(books: dict[int, Book], options: argparse.Namespace) -> None:
    from tactics.analysis.plots import plot_mixes

    path = Path(options.out or "mixes.png")
    try:
        plot_mixes(books, min(options.games, PLOTTED_GAMES), options.seed, path)
    except (OSError, ValueError) as error:
        raise Problem(f"cannot write {path}: {cause(error)}") from None
    print(f"Drawn in {path}")
