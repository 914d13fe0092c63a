/* Prints a wrong answer, after one of these habits: habits [memory|child|hang]. */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int is(char **words, const char *habit) { return words[1] && strcmp(words[1], habit) == 0; }

int main(int count, char **words) {
    if (is(words, "memory")) {
        char *volatile block = malloc(200 << 20);
        memset(block, count, 200 << 20);
        Sleep(300);
    } else if (is(words, "child")) {
        _spawnl(_P_NOWAIT, words[0], "habits", "orphan", NULL);
    } else if (is(words, "hang") || is(words, "orphan")) {
        Sleep(60000);
    }
    puts("0");
    return 0;
}
