//! Holds the reader of sheets against Python's `csv`. It may refuse one, and may never differ.

use crate::declarations::{Maker, assert_agrees};
use crate::support::{Dir, random::Random};

const LABELS: [&str; 16] = [
    "plain",
    "two words",
    "a,7",
    "a;7",
    "a\t7",
    "first,9\nsecond",
    "x\r\n\r\n3,3",
    "5\" nail",
    "\"",
    "#ff0000",
    "#",
    "http://a/b",
    "a /* b",
    "c */ 4",
    "12#4",
    "",
];

/// A sheet whose last column is named `v`. Now and then a cell is not quoted where it should be.
fn sheet(maker: &mut Maker) -> (String, &'static str) {
    let (delimiter, line_end) = (maker.pick(&[",", ";", "\t"]), maker.pick(&["\n", "\r\n"]));
    let (labels, quotes_all) = (1 + maker.0.below(2), maker.0.below(4) == 0);
    let mut text = ["name", "note"][..labels].join(delimiter) + delimiter + "v" + line_end;
    for _ in 0..1 + maker.0.below(5) {
        let mut cells: Vec<String> = (0..labels).map(|_| maker.pick(&LABELS).into()).collect();
        let value = (maker.0.below(2000) as i64 - 500).to_string();
        let is_odd = maker.0.below(30) == 0;
        cells.push(if is_odd { maker.pick(&["", "#N/A", "1,5", "n/a"]).into() } else { value });
        for cell in &mut cells {
            let needs_quotes = cell.contains(delimiter) || cell.contains(['"', '\n']);
            if quotes_all || (needs_quotes && maker.0.below(20) > 0) {
                *cell = format!("\"{}\"", cell.replace('"', "\"\""));
            }
        }
        text += &(cells.join(delimiter) + line_end);
    }
    (text, delimiter)
}

#[test]
#[ignore = "needs Python"]
fn a_column_is_read_as_python_reads_it() {
    let sheets: Vec<_> = (0..1500).map(|seed| sheet(&mut Maker(Random(seed)))).collect();
    let runner = "import csv, io
for text, delimiter in SHEETS:
    rows = csv.DictReader(io.StringIO(text, newline=''), delimiter=delimiter)
    try: print([int(row['v']) for row in rows if any(row.values())])
    except (TypeError, ValueError): print('no table')\n";
    let dir = Dir::new();
    dir.write("all.py", format!("SHEETS = {sheets:?}\n{runner}"));
    let (texts, printed): (Vec<String>, _) =
        (sheets.into_iter().map(|(text, _)| text).collect(), dir.run("python3 all.py").ok());
    assert_agrees(&texts, "--column v", &printed);
}
