//! Reads the numbers that options take.

use std::num::NonZeroUsize;
use std::time::Duration;

pub(super) fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    const MOST: usize = 1024;
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= MOST)
        .ok_or(format!("expected a number from 1 to {MOST}"))
}

/// Reads `512M`, `1.5GiB` or `2gb`. Every unit is a power of 1024.
pub(super) fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_unit =
        |prefix: &&str| ["", "b", "ib"].iter().any(|suffix| unit.strip_prefix(prefix) == Some(suffix));
    match (number.trim().parse::<f64>(), ["", "k", "m", "g", "t"].iter().position(is_unit)) {
        (Ok(number), Some(power)) if number >= 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err("expected a size such as 512M or 8GiB".into()),
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_the_usual_units() {
        assert_eq!(["12", "2k", "1.5 GiB", "3MB"].map(parse_size), [12, 2048, 3 << 29, 3 << 20].map(Ok));
        assert!(["", "G", "-1M", "5X"].iter().all(|text| parse_size(text).is_err()));
    }
}
