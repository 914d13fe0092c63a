/* Prints whether `at` is right, how often it was called, and the cycles for it and for an empty call. */
#include "../firmware/uart.h"

#ifdef HAS_KEYS
#include "some_keys.h"
#define INDEX_OF(entry) keys[calls]
#else
#define INDEX_OF(entry) (INDEX)(entry)
#endif

VALUE at(INDEX index);

/* In C, even an empty function would save the registers that a wide argument comes in. */
VALUE empty(INDEX index);
__asm__(".text\nempty: ret");

static uint32_t sum, calls;

__attribute__((noinline, noclone)) static uint32_t cycles_of(VALUE (*function)(INDEX)) {
    uint32_t cycles = 0;
    sum = calls = 0;
    for (uint32_t entry = 0; entry < LEN; entry += STRIDE, calls++) {
        const INDEX index = INDEX_OF(entry);
        const uint16_t start = TCNT1;
        const VALUE value = function(index);
        cycles += (uint16_t)(TCNT1 - start);
        sum = sum * 33 + (uint32_t)value;
    }
    return cycles;
}

int main(void) {
    start();
    TCCR1B = 1 << CS10;
    const uint32_t for_nothing = cycles_of(empty), for_look_ups = cycles_of(at);
    print_hex(sum == STRIDED_SUM);
    print_hex(calls);
    print_hex(for_look_ups);
    print_hex(for_nothing);
    stop();
}
