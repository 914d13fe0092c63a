/* Checks the look-up at every index. Then prints the nanoseconds for a look-up and for a cycle. */
#include "look_up.h"

#include <stdio.h>
#include <time.h>

#ifdef HAS_KEYS
#include "keys.h"
#define INDEX_OF(entry) keys[entry]
#else
#define INDEX_OF(entry) (INDEX)(entry)
#endif

enum { COUNT = 1 << 14, PASSES = 16, ROUNDS = 15 };
static INDEX indices[COUNT];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

/* Each gets its own copy of the look-up, inlined. */
__attribute__((noinline, flatten)) static uint32_t checksum(void) {
    uint32_t sum = 0;
    for (uint32_t entry = 0; entry < LEN; entry++) sum = sum * 33 + (uint32_t)look_up(INDEX_OF(entry));
    return sum;
}

__attribute__((noinline, flatten, aligned(64))) static void look_ups(void) {
    uint64_t sum = 0;
    for (int n = 0; n < COUNT; n++) sum += (uint64_t)look_up(indices[n]);
    __asm__ volatile("" : : "r"(sum) : "memory");
}

/* A product that waits for the one before takes three cycles on any recent x86-64. */
__attribute__((noinline)) static void products(void) {
    uint64_t product = 3;
    for (int n = 0; n < COUNT; n++) __asm__ volatile("imul %0, %0" : "+r"(product));
}

/* Noise only ever adds, so the quickest round counts. */
static double each_in(void (*pass)(void)) {
    double least = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = now();
        for (int n = 0; n < PASSES; n++) pass();
        const double taken = now() - start;
        least = taken < least ? taken : least;
    }
    return least / (COUNT * PASSES);
}

int main(void) {
    uint64_t random = 1;
    if (checksum() != WHOLE_SUM) return 1;
    for (int n = 0; n < COUNT; n++) {
        random = random * 6364136223846793005u + 1;
        indices[n] = INDEX_OF((random >> 33) % END);
    }
    printf("%f %f\n", each_in(look_ups), each_in(products) / 3);
    return 0;
}
