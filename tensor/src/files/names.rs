//! The names of a model's parameters, which each tool spells in its own way.

use super::limits::ENDING_WORDS;

/// What wrappers and checkpoints put before every name.
const WRAPPERS: [&[&str]; 4] = [&["model"], &["module"], &["orig", "mod"], &["state", "dict"]];
/// The dicts of a `torch.nn.Module` that TorchDynamo names on the way to a parameter.
const CONTAINERS: [&str; 3] = ["modules", "parameters", "buffers"];

/// A name as its words in lower case, without what only a tracer or a parametrization has added.
#[derive(Debug, Clone)]
pub(super) struct Name {
    words: Vec<String>,
    /// For each word, whether a module's or a parameter's own name may start with it.
    starts: Vec<bool>,
    /// The words at the front that only name wrappers.
    wrapping: usize,
}

impl Name {
    pub(super) fn new(text: &str) -> Self {
        let text = without_parametrization(text);
        let mut words = split(&text);
        let traced = traced_prefix(&words);
        words.drain(..traced);
        words.retain(|(word, _)| traced == 0 || !CONTAINERS.contains(&word.as_str()));
        // Libraries have moved a language model in and out of a `model` of its own.
        let is_nested =
            |three: &[(String, bool)]| three.iter().map(|(word, _)| word).eq(["language", "model", "model"]);
        if let Some(start) = words.windows(3).position(is_nested) {
            words.remove(start + 2);
        }
        // Tracers write an underscore for a dot.
        let (mut words, starts): (Vec<_>, Vec<_>) =
            words.into_iter().map(|(word, starts)| (word, starts || traced > 0)).unzip();
        // Older checkpoints have these names for a layer norm's parameters.
        match &mut words[..] {
            [.., norm, last] if norm == "norm" && last == "gamma" => *last = "weight".into(),
            [.., norm, last] if norm == "norm" && last == "beta" => *last = "bias".into(),
            _ => {}
        }
        let mut name = Self { wrapping: tree_root(&text).map_or(0, |root| split(root).len()), words, starts };
        name.wrapping = name.wrapping.min(name.words.len());
        while let Some(wrapper) = WRAPPERS.iter().find(|wrapper| name.is_wrapped_by(wrapper)) {
            name.wrapping += wrapper.len();
        }
        name
    }

    fn is_wrapped_by(&self, wrapper: &[&str]) -> bool {
        let end = self.wrapping + wrapper.len();
        let is_nested = self.words.get(end).is_some_and(|next| next == "state");
        self.starts.get(end).is_some_and(|&starts| starts || is_nested)
            && self.words[self.wrapping..end] == *wrapper
    }

    pub(super) fn words(&self) -> &[String] {
        &self.words
    }

    /// The words after those of wrappers.
    pub(super) fn core(&self) -> &[String] {
        &self.words[self.wrapping..]
    }

    /// Each way to cut the name into the modules around, and a shorter name. The longest of those is first.
    pub(super) fn cuts(&self) -> impl Iterator<Item = (&[String], &[String])> {
        let first = (self.wrapping + 1).max(self.words.len().saturating_sub(ENDING_WORDS));
        let places = (first..self.words.len()).filter(|&place| self.starts[place]);
        places.map(|place| self.core().split_at(place - self.wrapping))
    }

    /// The first words of whichever name is longer, which the other lacks.
    pub(super) fn surplus(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (self.core(), other.core());
        let longer = if ours.len() > theirs.len() { ours } else { theirs };
        longer[..ours.len().abs_diff(theirs.len())].to_vec()
    }

    /// Whether the name is `tail`, or ends in it.
    pub(super) fn ends_in(&self, tail: &[String]) -> bool {
        self.words == tail || self.core() == tail || self.cuts().any(|(_, rest)| rest == tail)
    }
}

/// The path of the parameter that an argument of this `name` stands for, as a pattern for Python's `fnmatch`.
/// Where a tracer has written underscores for dots, the pattern takes either.
pub(super) fn parameter_pattern(name: &str) -> String {
    let literal = |text: &str| text.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]");
    match tree_root(name) {
        _ if is_traced(name) => {
            let name = without_parametrization(name);
            let parts = name.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty());
            let parts = parts.skip(traced_prefix(&split(&name))).filter(|part| !CONTAINERS.contains(part));
            parts.collect::<Vec<_>>().join("[._]")
        }
        Some(root) => {
            let parts = name[root.len()..].split(['[', ']']).map(|part| part.trim_matches(['\'', '"', '.']));
            literal(&parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("."))
        }
        None => literal(&without_parametrization(name)),
    }
}

/// Whether TorchDynamo or `torch.export` made `name`.
pub(super) fn is_traced(name: &str) -> bool {
    traced_prefix(&split(name)) > 0
}

/// The number of words in `l__self___` and in each `getattr_` before it, or in the `p_` of an exported parameter.
fn traced_prefix(words: &[(String, bool)]) -> usize {
    let lookups = words.iter().take_while(|(word, _)| word == "getattr").count();
    match &words[lookups..] {
        [(local, _), (own, _), _, ..] if local == "l" && own == "self" => lookups + 2,
        [(kind, _), (_, false), .., (last, false)]
            if kind == "p" && ["weight", "bias"].contains(&&**last) =>
        {
            lookups + 1
        }
        _ => 0,
    }
}

/// JAX names an argument by its place in a tree, as in `params['fc']['w']`. This is the `params`.
fn tree_root(name: &str) -> Option<&str> {
    name.split_once('[').map(|(root, _)| root).filter(|root| !root.contains('.'))
}

/// PyTorch moves a parametrized `weight` to `parametrizations.weight.original`.
fn without_parametrization(name: &str) -> String {
    let Some((module, rest)) = name.rsplit_once("parametrizations") else { return name.into() };
    match rest.strip_suffix("original") {
        Some(parameter) => format!("{module}{}", parameter.trim_matches(['.', '_'])),
        None => name.into(),
    }
}

/// The words, and for each whether more than an underscore lies before it. `LayerNorm` is two, as tracers make it.
fn split(text: &str) -> Vec<(String, bool)> {
    let (mut words, mut starts, mut previous) = (Vec::<(String, bool)>::new(), true, '.');
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            if !previous.is_alphanumeric() || previous.is_lowercase() && letter.is_uppercase() {
                words.push((String::new(), std::mem::take(&mut starts)));
            }
            words.last_mut().expect("a word has begun").0.extend(letter.to_lowercase());
        } else {
            starts |= letter != '_';
        }
        previous = letter;
    }
    words
}
