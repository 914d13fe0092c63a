//! A whole C program that reads and writes the judge's format.

use super::{Export, c};

pub fn write(export: &Export) -> String {
    let Export { name, about, .. } = export;
    let [marked, plain] = [about.syntax.marked, about.syntax.plain].map(char::from);
    let print = if about.lists_cells {
        r#"int count = 0;
    for (int bit = 0; bit < 16; bit++) count += (int)(answer >> bit & 1u);
    printf("%d\n", count);
    for (int bit = 0; bit < 16; bit++) {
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
        r#"{}
#include <stdio.h>

// The size of the next grid: 0 at the end of the input, and -1 if it has no valid size.
static int {name}_size(void) {{
    char first;
    if (scanf(" %c", &first) != 1) return 0;
    {next_size}
}}

// Reads a grid's rows as an index, or gives -1.
static long {name}_rows(int size) {{
    long index = 0xffff;
    for (int row = 0; row < size; row++) {{
        char cells[6];
        if (scanf("%5s", cells) != 1) return -1;
        for (int column = 0; column < size; column++) {{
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
    for (long {name}_case = 1;; {name}_case++) {{
        const int {name}_n = {name}_size();
        if ({name}_n == 0) return 0;
        const long {name}_index = {name}_rows({name}_n);
        if ({name}_index < 0) {{
            fprintf(stderr, "case %ld is not a square of '{plain}' and '{marked}' that fits\n", {name}_case);
            return 2;
        }}
        {name}_print({name}((uint16_t){name}_index));
    }}
}}
"#,
        c::write(export),
    )
}
