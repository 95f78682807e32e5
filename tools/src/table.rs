//! Aligned columns for the terminal.

use std::io::{self, Write};

/// Writes `rows` with each column as wide as its widest cell. Control characters are shown escaped.
pub(crate) fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in &rows {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell}{}", " ".repeat(width - cell.chars().count())))
            .collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// `text` with its control characters escaped, so that it cannot steer the terminal or spoil XML.
pub(crate) fn printable(text: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.chars()
        .flat_map(|c| if is_unprintable(c) { c.escape_default().collect() } else { vec![c] })
        .collect()
}

/// A number with four significant digits.
pub(crate) fn short_number(value: f64) -> String {
    match value.abs() {
        size if size < 1e9 && value.fract() == 0.0 => format!("{value}"),
        size if (1e-3..1e4).contains(&size) => {
            format!("{value:.*}", (3 - size.log10().floor() as i32) as usize)
        }
        _ => format!("{value:.3e}"),
    }
}
