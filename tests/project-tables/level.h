typedef uint16_t level;
