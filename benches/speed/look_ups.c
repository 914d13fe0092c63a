/* Checks `at`, from another file, against the values on standard input. Then prints the
 * nanoseconds that a call takes on a random index. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

VALUE at(INDEX index);

int main(void) {
    static INDEX indices[1 << 16];
    long long value, sum = 0;
    uint64_t len = 0, random = 1;
    while (scanf("%lld", &value) == 1) {
        if (at((INDEX)len++) != value) return 1;
    }
    for (int n = 0; n < 1 << 16; n++) {
        random = random * 6364136223846793005u + 1;
        indices[n] = (INDEX)((random >> 33) % len);
    }
    const int calls = 1 << 23;
    const clock_t start = clock();
    for (int n = 0; n < calls; n++) sum += at(indices[n & 0xffff]);
    printf("%f %lld\n", 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / calls, sum);
    return 0;
}
