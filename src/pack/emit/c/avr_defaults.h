/* On AVR the table is in flash by default. Where only one of the two is defined, its text shows
 * what the other must be.
 */
#if defined(__AVR__) && !(defined(GRIDLUT_PLACEMENT) && defined(GRIDLUT_READ))
#include <avr/pgmspace.h>
#define GRIDLUT_TEXT(code) #code
#define GRIDLUT_FIND(code, word) __builtin_strstr(GRIDLUT_TEXT(code), word)
#undef GRIDLUT_IN_FLASH
#if defined(GRIDLUT_PLACEMENT)
#define GRIDLUT_IN(word) GRIDLUT_FIND((GRIDLUT_PLACEMENT), word)
#define GRIDLUT_IN_FLASH (GRIDLUT_IN("progmem") || \
    (GRIDLUT_IN("section") && !GRIDLUT_IN("\".data") && !GRIDLUT_IN("\".rodata")))
#else
#define GRIDLUT_IN_FLASH 1
#if defined(__AVR_HAVE_ELPM__)
#define GRIDLUT_PLACEMENT __attribute__((section(".progmem.gcc_gridlut")))
#else
#define GRIDLUT_PLACEMENT PROGMEM
#endif
#endif
#if !defined(GRIDLUT_READ)
#define GRIDLUT_READ GRIDLUT_DEFAULT_READ
#define GRIDLUT_DEFAULT_READ(address) (GRIDLUT_IN_FLASH ? pgm_read_byte(address) : *(address))
#elif !defined(GRIDLUT_DEFAULT_READ)
void NAME_misread(void) __attribute__((error("a plain GRIDLUT_READ needs an empty GRIDLUT_PLACEMENT")));
void NAME_unsure(void) __attribute__((warning("GRIDLUT_READ must read flash, or define GRIDLUT_PLACEMENT")));
__attribute__((used)) static void NAME_vet_read(void) {
#define GRIDLUT_READS(word) GRIDLUT_FIND((GRIDLUT_READ(0)), word)
    if (GRIDLUT_READS("lpm") || GRIDLUT_READS("pgm_read") || GRIDLUT_READS("__flash")) return;
    if (GRIDLUT_READS("(*") || GRIDLUT_READS("[0]")) NAME_misread();
    NAME_unsure();
}
#endif
#endif
