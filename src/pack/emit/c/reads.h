#if !defined(GRIDLUT_PLACEMENT)
#define GRIDLUT_PLACEMENT
#endif
#if !defined(GRIDLUT_READ)
#define GRIDLUT_READ GRIDLUT_DEFAULT_READ
#define GRIDLUT_DEFAULT_READ(address) (*(address))
#endif

/* While the default read stands, this header is free to take quicker ways. */
#if defined(GRIDLUT_DEFAULT_READ)
#define GRIDLUT_PASTE(a, b) a##b
#define GRIDLUT_STANDS(read) GRIDLUT_PASTE(read, _STANDS)
#define GRIDLUT_DEFAULT_READ_STANDS 1
#define GRIDLUT_READ_STANDS 0
#if GRIDLUT_STANDS(GRIDLUT_READ)
#define GRIDLUT_READS_FREELY
#endif
#endif
#if defined(GRIDLUT_READS_FREELY) && defined(__GNUC__) && defined(__BYTE_ORDER__)
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ < 4
#elif defined(__x86_64__) || defined(__i386__) || defined(__ARM_FEATURE_UNALIGNED)
#define GRIDLUT_READS_WORDS
#elif __GNUC__ > 4 || defined(__clang__)
#define GRIDLUT_READS_ALIGNED_WORDS
#endif
#endif
#if defined(GRIDLUT_READS_ALIGNED_WORDS)
#define GRIDLUT_ALIGNED(bytes) __attribute__((aligned(bytes)))
#else
#define GRIDLUT_ALIGNED(bytes)
#endif
#define GRIDLUT_BYTE(address) GRIDLUT_READ(address)
