/* For an ATmega328P in simavr. Runs the statement JOB, such as measure(fridge_compact), which
 * prints a checksum of 65,536 answers and the cycles that they took. */
#include "uart.h"

#include "firenet.h"
#include "fridge.h"
#include "live.h"
#include "parity.h"
#include "placement.h"

#define METHOD(name, answer) \
    __attribute__((noinline, noclone, unused)) static uint16_t name(uint16_t index) { return answer; }

METHOD(baseline, index)
METHOD(firenet_compact, gridlut_firenet(index))
METHOD(firenet_matching, matching(index))
METHOD(fridge_compact, gridlut_fridge(index))
METHOD(fridge_parity, parity(index))
METHOD(placement_compact, gridlut_firenet_placement(index))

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
    start();
    TCCR1B = 1 << CS10;
    JOB;
    stop();
}
