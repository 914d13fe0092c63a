/* A second file of the same program, which places and reads its copy of the table its own way. */
#include <stdint.h>

static inline uint8_t fetch(const volatile uint8_t *address) { return *address; }
#define GRIDLUT_PLACEMENT __attribute__((aligned(64)))
#define GRIDLUT_READ(address) fetch(address)
#include "table.h"

unsigned from_another_file(uint16_t index) { return look_up(index); }
