//! The options of a pass, and the values that one run gives them.

/// One option that a pass declares.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassOption {
    /// The name.
    pub name: &'static str,
    /// What it does.
    pub doc: &'static str,
    /// The value when it is not given.
    pub default: &'static str,
    /// The values that it takes; any, if this is empty.
    pub choices: &'static [&'static str],
    pub(super) kind: Kind,
}

/// What an option's text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Number,
    List,
}

/// A value for each option of a pass.
#[derive(Clone, Debug)]
pub struct PassOptions(Vec<(&'static str, String)>);

impl PassOptions {
    /// Reads `name=value name="other value" flag`.
    pub(super) fn parse(declared: &[PassOption], text: &str) -> Result<Self, String> {
        let mut values: Vec<_> =
            declared.iter().map(|option| (option.name, option.default.to_owned())).collect();
        for word in words(text)? {
            let (name, value) = word.split_once('=').unwrap_or((&word, "true"));
            let Some(index) = declared.iter().position(|option| option.name == name) else {
                let known: Vec<_> = declared.iter().map(|option| option.name).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                return Err(format!("has no option '{name}'; it has {known}"));
            };
            let PassOption { choices, kind, .. } = declared[index];
            values[index].1 = match value.to_ascii_lowercase().as_str() {
                _ if kind == Kind::List => {
                    let items =
                        value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(value);
                    items_of(&values[index].1).chain(items_of(items)).collect::<Vec<_>>().join(",")
                }
                _ if kind == Kind::Number && value.parse::<i64>().is_err() => {
                    return Err(format!("takes a whole number for '{name}', not '{value}'"));
                }
                _ if choices.is_empty() || choices.contains(&value) => value.into(),
                "1" | "true" if choices.contains(&"true") => "true".into(),
                "0" | "false" if choices.contains(&"false") => "false".into(),
                _ => return Err(format!("takes one of {} for '{name}', not '{value}'", choices.join(", "))),
            };
        }
        Ok(Self(values))
    }

    /// The value of the option `name`.
    ///
    /// # Panics
    /// If the pass does not declare it.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        &self.0.iter().find(|option| option.0 == name).expect("the pass declares the option").1
    }

    /// Whether the option `name` is `true`. It panics as [`text`](Self::text) does.
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == "true"
    }

    /// The value of a [number option](super::Pass::number_option). It panics for any other.
    #[track_caller]
    pub fn number(&self, name: &str) -> i64 {
        self.text(name).parse().expect("the option is a number")
    }

    /// The items of a [list option](super::Pass::list_option). It panics as [`text`](Self::text) does.
    #[track_caller]
    pub fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        items_of(self.text(name))
    }
}

fn items_of(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The text that gives these values.
impl std::fmt::Display for PassOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (name, value))| {
            let is_plain = !value.contains(|c: char| c.is_whitespace() || "\"'{}".contains(c));
            let value =
                if is_plain { value.clone() } else { format!("\"{}\"", value.replace('"', r#""'"'""#)) };
            write!(f, "{}{name}={value}", if index == 0 { "" } else { " " })
        })
    }
}

/// Splits at spaces outside quotes and braces, and drops the quotes.
fn words(text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut is_in_braces = false;
    for c in text.chars() {
        is_in_braces = if quote.is_none() && "{}".contains(c) { c == '{' } else { is_in_braces };
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, _) if c.is_whitespace() && !is_in_braces => {
                words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()))
            }
            _ => word.push(c),
        }
    }
    words.extend(Some(word).filter(|word| !word.is_empty()));
    quote.map_or(Ok(words), |open| Err(format!("has options with an unclosed {open}")))
}
