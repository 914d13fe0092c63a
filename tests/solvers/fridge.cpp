// The fridge by the parity rule, for one state.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string grid[4];
    for (int row = 0; row < 4; row++) std::cin >> grid[row];
    std::vector<int> switches;
    for (int cell = 0; cell < 16; cell++) {
        int row = cell / 4, column = cell % 4, odd = grid[row][column] == '+';
        for (int n = 0; n < 4; n++) odd ^= (grid[row][n] == '+') ^ (grid[n][column] == '+');
        if (odd) switches.push_back(cell);
    }
    std::cout << switches.size() << "\n";
    for (size_t n = 0; n < switches.size(); n++) {
        std::cout << switches[n] / 4 + 1 << " " << switches[n] % 4 + 1 << "\n";
    }
}
