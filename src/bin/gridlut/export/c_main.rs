//! The rest of a C program that reads and writes the judge's format.

use crate::puzzle::About;

/// Macros stand in for the types, since `<stdio.h>` may have declared some of them.
pub const INCLUDES: &str = "\
#include <stdio.h>
#if (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L) || \\
    (defined(__cplusplus) && __cplusplus >= 201103L) || defined(__AVR__)
#include <stdint.h>
#else /* an older compiler may have no such header */
#define uint8_t unsigned char
#define uint16_t unsigned short
#define uint32_t unsigned long
#define int32_t long
#endif
";

pub fn write(name: &str, about: &About) -> String {
    let [marked, plain] = [about.syntax.marked, about.syntax.plain].map(char::from);
    let print = if about.lists_cells {
        r#"int bit, count = 0;
    for (bit = 0; bit < 16; bit++) count += (int)(answer >> bit & 1u);
    printf("%d\n", count);
    for (bit = 0; bit < 16; bit++) {
        if (answer >> bit & 1u) printf("%d %d\n", bit / 4 + 1, bit % 4 + 1);
    }"#
    } else {
        r#"printf("%u\n", answer);"#
    };
    let next_size = if about.syntax.sized {
        r#"if (first == '0') return 0;
    if (first < '1' || first > '4') return -1;
    return first - '0';"#
    } else {
        "ungetc(first, stdin);\n    return 4;"
    };
    format!(
        r#"
/* The size of the next grid: 0 at the end of the input, and -1 if it has no valid size. */
static int {name}_size(void) {{
    char first;
    if (scanf(" %c", &first) != 1) return 0;
    {next_size}
}}

/* Reads a grid's rows as an index, or gives -1. */
static long {name}_read_rows(int size) {{
    long index = 0xffff;
    int row, column;
    for (row = 0; row < size; row++) {{
        char cells[6];
        if (scanf("%5s", cells) != 1) return -1;
        for (column = 0; column < size; column++) {{
            if (cells[column] == '{plain}') index -= 1L << (4 * row + column);
            else if (cells[column] != '{marked}') return -1;
        }}
        if (cells[size] != 0) return -1;
    }}
    return size < 0 ? -1 : index;
}}

static void {name}_print(unsigned answer) {{
    {print}
}}

int main(void) {{
    long {name}_case, {name}_index;
    for ({name}_case = 1;; {name}_case++) {{
        const int {name}_n = {name}_size();
        if ({name}_n == 0) return 0;
        {name}_index = {name}_read_rows({name}_n);
        if ({name}_index < 0) {{
            fprintf(stderr, "case %ld is not a square of '{plain}' and '{marked}' that fits\n", {name}_case);
            return 2;
        }}
        {name}_print({name}((uint16_t){name}_index));
    }}
}}
"#,
    )
}
