#if defined(GRIDLUT_READS_FREELY) && defined(__AVR__)
#if defined(__AVR_HAVE_ELPM__)
#define GRIDLUT_FLASH(unit, address) pgm_read_##unit##_far( \
    __extension__ pgm_get_far_address(NAME_table) + (uint16_t)((address) - NAME_table))
#else
#define GRIDLUT_FLASH(unit, address) pgm_read_##unit(address)
#endif
#undef GRIDLUT_BYTE
#define GRIDLUT_BYTE(address) (GRIDLUT_IN_FLASH ? GRIDLUT_FLASH(byte, address) : *(address))
#endif
