//! The names that C and its library have taken.

use crate::pack::emit::is_among;

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast struct switch template this thread_local \
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void \
    volatile while xor xor_eq";

/// The likeliest clashes with the standard library, and with what compilers predefine.
const LIBRARY: &str = "EOF FILE NULL PROGMEM abort abs calloc exit fopen fprintf fputs free getc \
    getchar gets linux log main malloc memcpy memset pow printf putc putchar puts remove rename \
    rewind round scanf sqrt std stderr stdin stdout strlen unix";

pub fn is_reserved(name: &str) -> bool {
    let is_limit = name.ends_with("_MAX") || name.ends_with("_MIN");
    let is_taken = name.starts_with('_') || name.contains("__") || name.starts_with("GRIDLUT_");
    is_limit
        || is_a_standard_macro(name)
        || is_taken
        || name.ends_with("_t")
        || is_among(KEYWORDS, name)
        || is_among(LIBRARY, name)
}

/// The functions of `<math.h>`. Each also comes with `f` and with `l` at its end.
const MATHEMATICS: &str = "acos acosh asin asinh atan atan2 atanh cabs carg cbrt ccos ceil cexp \
    cimag clog conj copysign cos cosh cpow cproj creal csin csqrt ctan drem erf erfc exp exp10 \
    exp2 expm1 fabs fdim finite floor fma fmax fmin fmod frexp gamma hypot ilogb isinf isnan j0 \
    j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint \
    nextafter pow pow10 remainder remquo rint round roundeven scalb scalbln scalbn signbit \
    significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn";

const OTHERS: &str = "alloca assert atof atoi atol bcmp bcopy bsearch bzero clock close \
    complex div errno execl execv fclose feof ferror fflush ffs ffsl fgetc fgets fork fputc \
    fread fscanf fseek ftell fwrite getenv getline gettext index isalnum isalpha isascii isblank \
    iscntrl isdigit isfinite isgraph islower isnormal isprint ispunct isspace isupper iswalnum \
    iswalpha iswdigit iswlower iswspace iswupper isxdigit labs ldiv link llabs memchr memcmp \
    memmove offsetof open perror pipe qsort raise rand random read realloc rindex select signal \
    sleep snprintf sprintf srand sscanf strcat strchr strcmp strcpy strdup strncmp strncpy \
    strrchr strstr strtol system time toascii tolower toupper towlower towupper ungetc wait \
    wcwidth write";

/// Whether `name` is allowed, and yet clashes with a built-in function or a common header.
pub fn is_of_the_library(name: &str) -> bool {
    let stem = name.strip_suffix(['f', 'l']).unwrap_or(name);
    is_among(MATHEMATICS, name) || is_among(MATHEMATICS, stem) || is_among(OTHERS, name)
}

/// Whether `name` is a macro of `<stdint.h>` or `<limits.h>`.
pub fn is_a_standard_macro(name: &str) -> bool {
    const TYPES: &str = "BOOL CHAR INT INTMAX INTPTR INT_FAST INT_LEAST LLONG LONG LONG_LONG PTRDIFF \
        RAND RSIZE SCHAR SHRT SIG_ATOMIC SIZE SSIZE UCHAR UINT UINTMAX UINTPTR UINT_FAST UINT_LEAST \
        ULLONG ULONG ULONG_LONG USHRT WCHAR WINT";
    let Some((stem, ending)) = name.rsplit_once('_') else { return false };
    let without_its_width = stem.trim_end_matches(char::is_numeric);
    match ending {
        "MIN" | "MAX" | "WIDTH" if is_among(TYPES, without_its_width) => true,
        "C" => is_among("INT UINT INTMAX UINTMAX", without_its_width),
        _ => is_among("BITINT_MAXWIDTH CHAR_BIT LONG_BIT MB_LEN_MAX WORD_BIT", name),
    }
}
