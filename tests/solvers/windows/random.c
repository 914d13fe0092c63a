/* The one function of bcryptprimitives.dll that Rust's programs need, and Wine 8 lacks. */
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *buffer, ULONG len);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T len) {
    return SystemFunction036(buffer, (ULONG)len);
}
