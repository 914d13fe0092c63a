/* For an ATmega328P in simavr. Runs the statement JOB, such as measure(fridge_compact), which
 * prints a checksum of 65,536 answers and the cycles that they took. */
#include <avr/interrupt.h>
#include <avr/sleep.h>

#include "firenet.h"
#include "fridge.h"
#include "live.h"

#define METHOD(name, answer) \
    __attribute__((noinline, noclone, unused)) static uint16_t name(uint16_t index) { return answer; }

METHOD(baseline, index)
METHOD(firenet_compact, gridlut_firenet(index))
METHOD(firenet_matching, matching(index))
METHOD(fridge_compact, gridlut_fridge(index))
METHOD(fridge_parity, parity(index))

static void put(char c) {
    while (!(UCSR0A & 1 << UDRE0)) {}
    UDR0 = (uint8_t)c;
}

__attribute__((noinline, noclone)) static void print_hex(uint32_t word) {
    put('=');
    for (uint8_t digits = 8; digits; digits--, word <<= 4) {
        const uint8_t digit = (uint8_t)(word >> 28);
        put((char)(digit < 10 ? '0' + digit : 'a' - 10 + digit));
    }
    put('\n');
}

__attribute__((noinline, noclone, unused)) static void measure(uint16_t (*method)(uint16_t)) {
    uint32_t checksum = 0, cycles = 0;
    uint16_t index = 0;
    do {
        const uint16_t start = TCNT1, answer = method(index);
        cycles += (uint16_t)(TCNT1 - start);
        checksum = checksum * 33 + answer;
    } while (++index);
    print_hex(checksum);
    print_hex(cycles);
}

int main(void) {
    UCSR0B = 1 << TXEN0;
    TCCR1B = 1 << CS10;
    JOB;
    cli();
    sleep_enable();
    sleep_cpu();
}
