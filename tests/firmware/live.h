/* The library's two quickest live solvers in C, to measure the tables against on AVR. */

static inline uint16_t parity(uint16_t closed) {
    const uint16_t pairs = closed ^ closed >> 1, rows = (pairs ^ pairs >> 2) & 0x1111;
    uint8_t columns = (uint8_t)(closed ^ closed >> 8);
    columns ^= (uint8_t)(columns << 4 | columns >> 4);
    return closed ^ (uint16_t)((rows << 4) - rows) ^ (uint16_t)((uint16_t)columns << 8 | columns);
}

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
