/* The library's quickest live solver for Fire Net in C, to measure the table against on AVR. */

static inline uint16_t row_run(uint16_t open, uint16_t run) {
    for (uint8_t n = 0; n < 3; n++) run = (run | (run & 0x7777) << 1 | (run & 0xeeee) >> 1) & open;
    return run;
}

static inline uint16_t column_run(uint16_t open, uint16_t run) {
    for (uint8_t n = 0; n < 3; n++) run = (run | run << 4 | run >> 4) & open;
    return run;
}

static inline uint8_t augment(uint16_t open, uint16_t row, uint16_t *placed, uint16_t *tried) {
    while ((row &= ~*tried)) {
        const uint16_t cell = row & -row, column = column_run(open, cell), rival = *placed & column;
        *tried |= column;
        if (!rival || augment(open, row_run(open, rival), placed, tried)) {
            *placed ^= rival | cell;
            return 1;
        }
    }
    return 0;
}

static inline uint16_t matching(uint16_t walls) {
    uint16_t placed = 0, count = 0;
    for (uint16_t rest = ~walls; rest;) {
        uint16_t row = row_run(~walls, rest & -rest), tried = 0;
        rest ^= row;
        count += augment(~walls, row, &placed, &tried);
    }
    return count;
}
