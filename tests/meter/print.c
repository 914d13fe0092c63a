/* Prints the look-up's result at every index. */
#include "look_up.h"

#include <stdio.h>

int main(void) {
    for (uint32_t index = 0; index < LEN; index++) printf("%lld\n", (long long)look_up((INDEX)index));
    return 0;
}
