/* Flips bits of table.h's array ARRAY, one at a time, and counts those that its self-test misses. */
#include "table.h"

#include <stdio.h>

int main(void) {
    const size_t bits = 8 * sizeof ARRAY, step = bits > 4096 ? bits / 64 + 1 : 1;
    int unnoticed = 0;
    for (size_t bit = 0; bit < bits; bit += step) {
        ARRAY[bit / 8] ^= 1 << bit % 8;
        unnoticed += look_up_selftest();
        ARRAY[bit / 8] ^= 1 << bit % 8;
    }
    printf("whole: %d, unnoticed flips: %d\n", look_up_selftest(), unnoticed);
    return 0;
}
