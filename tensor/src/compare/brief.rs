//! Numbers in messages.

use std::fmt;

/// Displays a number with three significant digits.
#[derive(Debug, Clone, Copy)]
pub struct Brief(pub f64);

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scientific = format!("{:.2e}", self.0);
        match scientific.parse::<f64>() {
            Ok(rounded) if rounded == 0.0 || (1e-3..1e5).contains(&rounded.abs()) => write!(f, "{rounded}"),
            Ok(rounded) if rounded.is_finite() => write!(f, "{rounded:e}"),
            _ => f.write_str(&scientific),
        }
    }
}
