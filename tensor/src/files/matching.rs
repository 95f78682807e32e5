//! Finding a parameter in a checkpoint that spells its name in another way.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::checkpoint::stand_ins;
use super::key::{is_positional, split_device};
use super::names::Name;
use super::{FileError, Signature, TensorSet};

const ADVICE: &str =
    "give the tensor under the argument's own name or under `FUNC/argN`, in another --inputs file";

/// How an argument's tensor was found, from the surest way to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum How {
    /// By its position, or by its very name.
    Exact,
    Respelled,
    Unwrapped,
    /// One name is the end of the other.
    Ending,
    Tied,
    /// It has no name, and nothing else supplies the argument.
    InOrder,
}

/// The entry for an argument.
#[derive(Debug, Clone)]
pub(super) struct Match {
    pub(super) key: String,
    pub(super) how: How,
}

/// Fills those of `matches` that are `None`, where the argument's name fits exactly one entry of `set`.
pub(super) fn match_loosely(
    set: &TensorSet,
    function: &Signature,
    matches: &mut [Option<Match>],
) -> Result<(), FileError> {
    let wanted = function.parameters.iter().enumerate().filter(|&(index, _)| matches[index].is_none());
    let wanted: Vec<_> =
        wanted.filter_map(|(index, it)| Some((index, Name::new(it.name.as_ref()?)))).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let keys = keys_of(set);
    let index = Index::new(set, &keys, &wanted);
    let mut fits = Vec::new();
    for (argument, name) in &wanted {
        let Some((how, found)) = index.fits(name) else { continue };
        match found[..] {
            [key] => fits.push((how, *argument, key)),
            _ => return Err(ambiguity(set, &function.describe(*argument), &found)),
        }
    }
    // Where other names fit a file as they are, one name that merely ends in a key is another module's.
    let is_shorter = |&(how, argument, key): &(How, usize, &str)| {
        let name = function.parameters[argument].name.as_deref().unwrap_or_default();
        how == How::Ending && Name::new(key).core().len() < Name::new(name).core().len()
    };
    let named = matches.iter().flatten().map(|found| found.key.as_str()).filter(|key| !is_positional(key));
    let surer = fits.iter().filter(|fit| fit.0 < How::Ending).map(|fit| fit.2);
    let sure_parts: BTreeSet<_> = named.chain(surer).map(|key| set.part_of(key)).collect();
    let shorter: Vec<_> = fits.iter().copied().filter(is_shorter).collect();
    if let [lone] = shorter[..]
        && sure_parts.contains(&set.part_of(lone.2))
    {
        fits.retain(|fit| *fit != lone);
    }
    fits.sort_unstable();
    let mut owners: HashMap<_, _> = (matches.iter().enumerate())
        .filter_map(|(argument, found)| Some((found.as_ref()?.key.clone(), (How::Exact, argument))))
        .collect();
    for (how, argument, key) in fits {
        let &mut (surest, owner) = owners.entry(key.to_owned()).or_insert((how, argument));
        if how == How::Tied || function.parameters[owner].name == function.parameters[argument].name {
            matches[argument] = Some(Match { key: key.to_owned(), how });
        } else if surest == how {
            let [first, second] = [owner, argument].map(|index| function.describe(index));
            return Err(set.error(format_args!("`{key}` fits both {first} and {second}; {ADVICE}")));
        }
    }
    Ok(())
}

fn ambiguity(set: &TensorSet, argument: &str, keys: &[&str]) -> FileError {
    const NAMED: usize = 8;
    let mut names: Vec<_> = keys.iter().take(NAMED).map(|key| format!("`{key}`")).collect();
    names.extend((keys.len() > NAMED).then(|| format!("and {} more", keys.len() - NAMED)));
    set.error(format_args!("{argument} fits {} tensors: {}; {ADVICE}", keys.len(), names.join(", ")))
}

/// The names that may be a parameter's, without their devices.
fn keys_of(set: &TensorSet) -> Vec<(&str, Name)> {
    let shared = set.names().map(|name| split_device(name).map_or(name, |(shared, _)| shared));
    let keys: BTreeSet<_> = shared.filter(|name| !is_positional(name) && !name.contains('%')).collect();
    keys.into_iter().map(|key| (key, Name::new(key))).collect()
}

type Words<'a> = &'a [String];

/// The keys by their words.
struct Index<'a> {
    set: &'a TensorSet,
    keys: &'a [(&'a str, Name)],
    by_words: HashMap<Words<'a>, Vec<&'a str>>,
    by_core: HashMap<Words<'a>, Vec<&'a str>>,
    /// Each key also comes with what precedes the ending in it.
    by_ending: HashMap<Words<'a>, Vec<(Words<'a>, &'a str)>>,
    /// For each file, the module that holds its parameters in the compiled model.
    holders: HashMap<usize, Words<'a>>,
}

impl<'a> Index<'a> {
    fn new(set: &'a TensorSet, keys: &'a [(&'a str, Name)], wanted: &'a [(usize, Name)]) -> Self {
        let (by_words, by_core, by_ending, holders) = Default::default();
        let mut index = Self { set, keys, by_words, by_core, by_ending, holders };
        for (key, name) in keys.iter().filter(|(_, name)| !name.core().is_empty()) {
            index.by_words.entry(name.words()).or_default().push(key);
            index.by_core.entry(name.core()).or_default().push(key);
            name.cuts().for_each(|(start, end)| index.by_ending.entry(end).or_default().push((start, key)));
        }
        // `layers.5.norm.weight` ends as `norm.weight` does, so a file has one holder: that of the most arguments.
        let mut votes = HashMap::<_, usize>::new();
        for (holder, key) in wanted.iter().flat_map(|(_, name)| index.shorter(name)) {
            *votes.entry((set.part_of(key), holder)).or_default() += 1;
        }
        let mut votes: Vec<_> = votes.into_iter().collect();
        votes.sort_by_key(|&((_, holder), count)| (count, std::cmp::Reverse((holder.len(), holder))));
        index.holders = votes.into_iter().map(|(holding, _)| holding).collect();
        index
    }

    /// The keys in which `name` ends, each with what precedes it.
    fn shorter(&self, name: &'a Name) -> Vec<(Words<'a>, &'a str)> {
        let cuts = name.cuts().filter(|(start, _)| !has_number(start));
        let keys = |(start, end)| self.by_core.get(end).into_iter().flatten().map(move |&key| (start, key));
        cuts.flat_map(keys).collect()
    }

    /// The keys that fit `name` best.
    fn fits(&self, name: &'a Name) -> Option<(How, Vec<&'a str>)> {
        let equal = |table: &HashMap<_, Vec<_>>, words| table.get(words).cloned().unwrap_or_default();
        let ways: [(How, &dyn Fn() -> Vec<&'a str>); 4] = [
            (How::Respelled, &|| equal(&self.by_words, name.words())),
            (How::Unwrapped, &|| equal(&self.by_core, name.core())),
            (How::Ending, &|| self.endings(name)),
            (How::Tied, &|| self.tied(name)),
        ];
        ways.into_iter().map(|(how, keys)| (how, keys())).find(|(_, keys)| !keys.is_empty())
    }

    fn endings(&self, name: &'a Name) -> Vec<&'a str> {
        // A name that starts at the model's root has not lost the number of its layer.
        let is_whole = name.core().len() < name.words().len();
        let longer = self.by_ending.get(name.core()).into_iter().flatten();
        let longer = longer.filter(|(start, _)| !is_whole || !has_number(start)).map(|&(_, key)| key);
        let is_held =
            |&(holder, key): &(Words<'a>, &str)| self.holders.get(&self.set.part_of(key)) == Some(&holder);
        longer.chain(self.shorter(name).into_iter().filter(is_held).map(|(_, key)| key)).collect()
    }

    fn tied(&self, name: &Name) -> Vec<&'a str> {
        let keys = |(tail, needs_tie): (Name, bool)| {
            let is_allowed = |key| self.set.ties_of(key).is_some_and(|ties| ties || !needs_tie);
            let keys = self.keys.iter().filter(|(key, name)| name.ends_in(tail.words()) && is_allowed(key));
            keys.map(|&(key, _)| key).collect::<Vec<_>>()
        };
        stand_ins(name).map(keys).find(|keys| !keys.is_empty()).unwrap_or_default()
    }
}

fn has_number(words: Words<'_>) -> bool {
    words.iter().any(|word| word.chars().all(char::is_numeric))
}

impl fmt::Display for How {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exact => "by name or position",
            Self::Respelled => "by another spelling",
            Self::Unwrapped => "by the name inside its wrappers",
            Self::Ending => "by the end of the name",
            Self::Tied => "by a tied weight",
            Self::InOrder => "in order",
        })
    }
}
