/* What an Arduino core gives a header that keeps its arrays in flash, for a chip that needs none of it. */
#include <stdint.h>

#define PROGMEM
#define pgm_read_byte(address) (*(const uint8_t *)(address))
#define pgm_read_word(address) (*(const uint16_t *)(address))
#define pgm_read_dword(address) (*(const uint32_t *)(address))
