/* Prints every answer of table.h, exported as `look_up`. Exits with 1 if its self-test fails. */
#include "table.h"
#include "table.h"

#include <stdio.h>

unsigned from_another_file(uint16_t index);

int main(void) {
    if (!look_up_selftest()) return 1;
    for (uint32_t index = 0; index < 65536; index += 2) {
        printf("%u\n", (unsigned)look_up((uint16_t)index));
        printf("%u\n", from_another_file((uint16_t)(index + 1)));
    }
    return 0;
}
