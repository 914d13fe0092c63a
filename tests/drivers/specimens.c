/* Prints the checksum of each specimen: on AVR to the UART, after a '='. */
#include "specimens.h"

#ifdef __AVR__
#include "../firmware/uart.h"

int main(void) {
    start();
    run_all(print_hex);
    stop();
    return 0;
}
#else
#include <stdio.h>

static void print_hex(uint32_t sum) { printf("%08lx\n", (unsigned long)sum); }

int main(void) {
    run_all(print_hex);
    return 0;
}
#endif
