"""The fridge by the parity rule, for one state."""


def answer(grid: list[str]) -> str:
    def is_odd(row: int, column: int) -> bool:
        cross = grid[row] + "".join(line[column] for line in grid) + grid[row][column]
        return cross.count("+") % 2 == 1

    cells = [(row, column) for row in range(4) for column in range(4) if is_odd(row, column)]
    return f"{len(cells)}\n" + "".join(f"{row + 1} {column + 1}\n" for row, column in cells)


def main() -> None:
    print(answer([input() for _ in range(4)]), end="")


main()
