/* How an AVR in simavr prints, and how it ends. */
#include <avr/interrupt.h>
#include <avr/sleep.h>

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

static void start(void) { UCSR0B = 1 << TXEN0; }

static void stop(void) {
    cli();
    sleep_enable();
    sleep_cpu();
}
