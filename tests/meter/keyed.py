"""Prints one of the keyed tables that `pack` is measured on, as rows of key,value: keyed.py NAME."""

import math
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

Rows = Iterator[tuple[int, int]]
CHARACTERS = [chr(point) for point in range(0x110000)]


def double_bytes(codec: str) -> Rows:
    for character in CHARACTERS[0x80:0x10000]:
        code = character.encode(codec, errors="ignore")
        if len(code) == 2:
            yield ord(character), 256 * code[0] + code[1]


def compositions() -> Rows:
    """The key holds the two code points that NFC joins, in 21 bits each."""
    for character in CHARACTERS:
        fields = unicodedata.decomposition(character).split()
        if len(fields) != 2 or "<" in fields[0]:
            continue
        base, mark = int(fields[0], 16), int(fields[1], 16)
        if unicodedata.is_normalized("NFC", character):
            yield (base << 21) + mark, ord(character)


def poker_hands() -> Rows:
    """Cactus Kev's numbering of five cards with a repeated rank, by the product of their primes."""
    primes = [41, 37, 31, 29, 23, 19, 17, 13, 11, 7, 5, 3, 2]
    # The number of the best hand of each kind. Straights and flushes lie in the gaps.
    best = {(4, 1): 11, (3, 2): 167, (3, 1, 1): 1610, (2, 2, 1): 2468, (2, 1, 1, 1): 3326}
    kinds: dict[tuple[int, ...], list[list[int]]] = {kind: [] for kind in best}
    for hand in combinations_with_replacement(primes, 5):
        counts = Counter(hand)
        kind = tuple(sorted(counts.values(), reverse=True))
        if kind in kinds:
            kinds[kind].append(sorted(hand, key=counts.__getitem__, reverse=True))
    for kind, hands in kinds.items():
        for number, cards in enumerate(sorted(hands, reverse=True), best[kind]):
            yield math.prod(cards), number


def best_moves() -> Rows:
    """Tic-tac-toe. The key has a digit in base 3 for each cell: 1 for the first player, or 2."""
    wins = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
    solved: dict[int, tuple[int, int]] = {}

    def score(key: int, mine: int, theirs: int, digit: int) -> int:
        if any(theirs & line == line for line in wins):
            return -1
        if mine | theirs == 0o777:
            return 0
        if key not in solved:
            free = (cell for cell in range(9) if not (mine | theirs) >> cell & 1)
            solved[key] = min(
                (score(key + digit * 3**cell, theirs, mine | 1 << cell, 3 - digit), cell)
                for cell in free
            )
        return -solved[key][0]

    score(0, 0, 0, 1)
    return ((key, cell) for key, (_, cell) in solved.items())


def assigned_categories() -> Rows:
    names = [unicodedata.category(character) for character in CHARACTERS]
    numbers = {name: n for n, name in enumerate(sorted(set(names)))}
    return ((point, numbers[name]) for point, name in enumerate(names) if name != "Cn")


TABLES: dict[str, Callable[[], Rows]] = {
    "shift-jis": lambda: double_bytes("shift_jis"),
    "big5": lambda: double_bytes("big5"),
    "composition": compositions,
    "poker-primes": poker_hands,
    "tic-tac-toe": best_moves,
    "assigned-category": assigned_categories,
}

print("\n".join(f"{key},{value}" for key, value in sorted(TABLES[sys.argv[1]]())))
