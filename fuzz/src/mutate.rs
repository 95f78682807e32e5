//! Changes numbers, shapes, element types, attributes and names, so that many mutants still verify.

use std::ops::Range;
use std::sync::LazyLock;

use libfuzzer_sys::fuzzer_mutate;

use crate::REGISTRY;

const ELEMENTS: &[&str] = &[
    "f32",
    "bf16",
    "f16",
    "f64",
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "si32",
    "ui8",
    "ui16",
    "ui32",
    "ui64",
    "i4",
    "index",
    "f8E5M2",
    "complex<f32>",
    "!quant.uniform<i8:f32, 0.5>",
];
const SMALL: &[&str] = &["0", "0", "1", "1", "2", "3", "4", "5", "8", "17", "32", "33", "64"];
const LARGE: &[&str] = &[
    "255",
    "1025",
    "65536",
    "1073741824",
    "2147483647",
    "2147483648",
    "4294967295",
    "4294967296",
    "68719476736",
    "4611686018427387904",
    "9223372036854775807",
];
const NEGATIVE: &[&str] = &["-1", "-1", "-2", "-3", "-5", "-2147483648", "-9223372036854775808"];
const FLOATS: &[&str] = &["0.0", "-0.0", "1.0", "-1.0", "0.5", "1.0e-40", "3.0e38", "-3.0e38", "1.0e10"];

/// A `fuzz_mutator!`. It makes `percent` of the changes, and leaves the others to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32, percent: usize) -> usize {
    let mut mutator = Mutator { text: String::from_utf8_lossy(&data[..size]).into(), state: seed.into() };
    if mutator.below(100) < percent && (0..8).any(|_| mutator.change().is_some()) {
        let text = mutator.text.as_bytes();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text);
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

struct Mutator {
    text: String,
    state: u64,
}

type Span = Range<usize>;

impl Mutator {
    fn change(&mut self) -> Option<()> {
        match self.below(16) {
            0..=4 => self.change_number(),
            5..=7 => self.change_size_everywhere(),
            8..=10 => self.change_type(),
            11 => self.change_element_type(),
            12 => self.change_op(),
            13 => self.change_word(),
            _ => self.change_list(),
        }
    }

    fn change_number(&mut self) -> Option<()> {
        let span = self.word(|word| word.parse::<f64>().is_ok())?;
        let choices = match self.below(4) {
            _ if self.text[span.clone()].contains('.') => FLOATS,
            0 => LARGE,
            1 => NEGATIVE,
            _ => SMALL,
        };
        let number = self.pick(choices)?;
        self.replace(span, number)
    }

    /// Operands and results then still agree.
    fn change_size_everywhere(&mut self) -> Option<()> {
        let types = self.tensor_types();
        let span = self.pick(&types)?;
        let text = self.text.clone();
        let (old, new) = (self.pick(&sizes(&text[span]))?, self.size()?);
        for span in types.into_iter().rev() {
            let parts = text[span.clone()].split('x').map(|part| if part == old { new } else { part });
            self.text.replace_range(span, &parts.collect::<Vec<_>>().join("x"));
        }
        if self.below(2) == 0 {
            self.replace_word(old, new);
        }
        Some(())
    }

    fn change_type(&mut self) -> Option<()> {
        let span = self.pick(&self.tensor_types())?;
        let old = self.text[span].to_owned();
        let mut parts: Vec<_> = old.split('x').collect();
        let at = self.below(parts.len());
        match self.below(4) {
            0 => parts.insert(at, self.size()?),
            _ if at + 1 == parts.len() => parts[at] = self.pick(ELEMENTS)?,
            1 => _ = parts.remove(at),
            _ => parts[at] = self.size()?,
        }
        self.text = self.text.replace(&format!("<{old}>"), &format!("<{}>", parts.join("x")));
        Some(())
    }

    fn change_element_type(&mut self) -> Option<()> {
        let span = self.pick(&self.tensor_types())?;
        let (old, new) = (self.text[span].rsplit('x').next()?.to_owned(), self.pick(ELEMENTS)?);
        self.text = self.text.replace(&format!("{old}>"), &format!("{new}>"));
        Some(())
    }

    fn change_op(&mut self) -> Option<()> {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| REGISTRY.op_names());
        let span = self.word(|word| word.contains('.') && NAMES.iter().any(|name| name == word))?;
        let dialect = self.text[span.clone()].split_inclusive('.').next()?;
        let kin: Vec<_> = NAMES.iter().filter(|name| name.starts_with(dialect)).collect();
        let name = self.pick(&kin)?;
        self.replace(span, name)
    }

    /// Flips a flag, or puts one value, function or index in the place of another.
    fn change_word(&mut self) -> Option<()> {
        let kind = |word: &str| match word {
            "true" | "false" => Some('?'),
            _ if word.len() == 1 => word.starts_with(char::is_alphabetic).then_some('i'),
            _ => word.chars().next().filter(|first| "%@".contains(*first)),
        };
        let span = self.word(|word| kind(word).is_some())?;
        let old = self.text[span.clone()].to_owned();
        let new = match old.as_str() {
            "true" => "false".into(),
            "false" => "true".into(),
            _ => self.word(|word| kind(word) == kind(&old)).map(|other| self.text[other].to_owned())?,
        };
        self.replace(span, &new)
    }

    /// Drops or repeats an item of an array or a dictionary.
    fn change_list(&mut self) -> Option<()> {
        let commas: Vec<_> = self.text.match_indices(',').map(|(at, _)| at).collect();
        let start = self.pick(&commas)?;
        let mut depth = 0;
        let len = self.text[start + 1..].find(|c| {
            depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
            depth < 0 || depth == 0 && c == ','
        })?;
        let span = start..start + 1 + len;
        let times = 2 * self.below(2);
        self.replace(span.clone(), &self.text[span].repeat(times))
    }

    fn size(&mut self) -> Option<&'static str> {
        match self.below(12) {
            0 => Some("?"),
            1..=3 => self.pick(LARGE),
            _ => self.pick(SMALL),
        }
    }

    /// What lies between the brackets of each `tensor<...>` that has no others inside.
    fn tensor_types(&self) -> Vec<Span> {
        let inside = |(at, open): (usize, &str)| {
            let start = at + open.len();
            let end = start + self.text[start..].find(['<', '>'])?;
            self.text[end..].starts_with('>').then_some(start..end)
        };
        self.text.match_indices("tensor<").filter_map(inside).collect()
    }

    fn words(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Span> {
        let words = self.text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.%@-".contains(c));
        let span = |word: &str| {
            let start = word.as_ptr().addr() - self.text.as_ptr().addr();
            start..start + word.len()
        };
        words.filter(|word| !word.is_empty() && is_wanted(word)).map(span).collect()
    }

    fn word(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<Span> {
        self.pick(&self.words(is_wanted))
    }

    fn replace(&mut self, span: Span, new: &str) -> Option<()> {
        (self.text[span.clone()] != *new).then(|| self.text.replace_range(span, new))
    }

    fn replace_word(&mut self, old: &str, new: &str) {
        self.words(|word| word == old).into_iter().rev().for_each(|span| self.text.replace_range(span, new));
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len().max(1))).cloned()
    }

    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }
}

/// The sizes of `2x3xf32`.
fn sizes(shape: &str) -> Vec<&str> {
    shape.split('x').filter(|part| part.parse::<u64>().is_ok()).collect()
}
