//! The report as text.

use std::fmt;

use ttir_golden::check::Site;
use ttir_golden::compare::Brief;
use ttir_golden::precision::{ResultError, Weight, WeightFormat};

use super::PrecisionReport;
use crate::table::{printable, write_table};

/// The rows of each table. The report files have all.
const SHOWN: usize = 10;
const SHOWN_AMPLIFIERS: usize = 5;

impl fmt::Display for PrecisionReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = &self.found;
        let state = match found.is_met {
            None => "as written",
            Some(true) => "as planned",
            Some(false) => "with its widest weights",
        };
        writeln!(f, "@{} on {}, {state}:", printable(&self.function), self.chip)?;
        for (index, result) in found.results.iter().enumerate() {
            writeln!(f, "result {index}, {}: {}", result.ty, figures(result))?;
        }
        let ops = found.ops.iter().map(|op| {
            let mark = if op.without.is_some() { "" } else { "~" };
            let without = op.without.map(brief).unwrap_or_default();
            self.row(&op.site, [format!("{mark}{}", percent(op.share)), brief(op.local), without])
        });
        table(
            f,
            "Ops that make the error",
            &["value", "op", "location", "share", "own error", "result without it"],
            ops,
            SHOWN,
        )?;
        let amplifiers = found
            .amplifiers
            .iter()
            .map(|op| self.row(&op.site, [op.gain, op.inherited, op.accumulated].map(brief)));
        table(
            f,
            "Ops that amplify it",
            &["value", "op", "location", "gain", "in", "out"],
            amplifiers,
            SHOWN_AMPLIFIERS,
        )?;
        let mut columns = vec!["value", "name", "elements", "bfp_bf8", "bfp_bf4", "written"];
        columns.extend(found.planned_bytes.map(|_| "planned"));
        table(
            f,
            "The result's error with one weight narrowed",
            &columns,
            found.weights.iter().map(weight_row),
            SHOWN,
        )?;
        self.write_plan(f)
    }
}

impl PrecisionReport {
    fn row(&self, site: &Site, figures: [String; 3]) -> Vec<String> {
        let value = match site.function == self.function {
            true => site.value.clone(),
            false => format!("{}/{}", site.function, site.value),
        };
        [value, site.op.clone(), site.loc.clone().unwrap_or_default()].into_iter().chain(figures).collect()
    }

    fn write_plan(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (found, file) = (&self.found, printable(&self.file));
        let Some(target) = found.target else { return Ok(()) };
        writeln!(f)?;
        if found.weights.is_empty() {
            let verb = if found.is_met == Some(true) { "meets" } else { "misses" };
            return writeln!(
                f,
                "{file}: {verb} {target}, and has no weight to plan; only a product of TTIR or StableHLO takes one"
            );
        }
        let (Some(planned), written) = (found.planned_bytes, found.written_bytes) else {
            return writeln!(
                f,
                "{file}: no formats of the weights meet {target}; the widest give {}",
                found.predicted
            );
        };
        let formats =
            [WeightFormat::F32, WeightFormat::BF16, WeightFormat::Bfp8, WeightFormat::Bfp4].map(|format| {
                let count = found.weights.iter().filter(|weight| weight.planned == Some(format)).count();
                (count > 0).then(|| format!("{count} in {format}"))
            });
        let change = if planned <= written { "saves" } else { "adds" };
        writeln!(f, "as written: weights of {written} bytes, {}", found.as_written)?;
        writeln!(f, "as planned: weights of {planned} bytes, {}", found.predicted)?;
        writeln!(
            f,
            "{file}: the plan meets {target} with {}, and {change} {} bytes ({})",
            formats.into_iter().flatten().collect::<Vec<_>>().join(", "),
            written.abs_diff(planned),
            percent(written.abs_diff(planned) as f64 / written.max(1) as f64)
        )
    }
}

fn figures(result: &ResultError) -> String {
    match (result.changes, result.top_choice_changes) {
        (Some(share), _) => format!("{} of the elements change", percent(share)),
        (_, Some(share)) => {
            format!("{}; the top choice changes in {} of the rows", result.distance, percent(share))
        }
        _ => result.distance.to_string(),
    }
}

fn weight_row(weight: &Weight) -> Vec<String> {
    let error = |format| {
        let mark = if weight.estimated.contains(&format) { "~" } else { "" };
        weight.rel_l2.get(&format).map(|&error| format!("{mark}{}", Brief(error))).unwrap_or_default()
    };
    let mut row =
        vec![weight.value.clone(), weight.name.clone().unwrap_or_default(), weight.elements.to_string()];
    row.extend([error(WeightFormat::Bfp8), error(WeightFormat::Bfp4), weight.written.to_string()]);
    row.extend(weight.planned.map(|format| format.to_string()));
    row
}

/// Writes the first `shown` of `rows`, unless there is none.
fn table(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    columns: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
    shown: usize,
) -> fmt::Result {
    let (count, mut text) = (rows.len(), Vec::new());
    if count == 0 {
        return Ok(());
    }
    let heading = columns.iter().map(|&column| column.into()).collect();
    write_table(&mut text, &Vec::from_iter([heading].into_iter().chain(rows.take(shown))))
        .map_err(|_| fmt::Error)?;
    let part = if count > shown { format!(", the first {shown} of {count}") } else { String::new() };
    write!(f, "\n{title}{part}:\n{}", String::from_utf8_lossy(&text))
}

fn brief(number: f64) -> String {
    Brief(number).to_string()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
