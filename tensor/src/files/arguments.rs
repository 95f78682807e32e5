//! Matching stored tensors to a function's arguments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::key::ARGUMENT_PREFIXES;
use super::matching::{How, Match, match_loosely};
use super::names::{Name, is_traced, parameter_pattern};
use super::{FileError, Key, Parameter, Shards, Signature, TensorSet};

/// Where checkpoints keep a model's parameters.
const CHECKPOINT_SCOPES: [&str; 4] = ["state_dict/", "model_state_dict/", "model/", "model/state_dict/"];

/// What quantizers call the scale beside a `weight`.
const SCALES: [&str; 5] = ["weight_scale", "weight_scale_inv", "scale_weight", "scales", "SCB"];

impl TensorSet {
    /// For each argument: nothing, one shared tensor, or a tensor for every device, in the declared type
    /// and shape. A value that this type cannot hold is an error only when the tensor is loaded.
    pub fn arguments(&self, function: &Signature) -> Result<Vec<Option<Shards>>, FileError> {
        let supplied = self.matches(function)?.into_iter().enumerate().map(|(index, found)| {
            let found = found.map_or(Ok(None), |found| self.get(&found.key))?;
            found.map(|shards| self.conform(&shards, function, index)).transpose()
        });
        supplied.collect()
    }

    /// For each argument, the shape of the one tensor that is stored for all devices, if there is such. Leading ones
    /// beyond the argument's rank are left out.
    pub fn argument_shapes(&self, function: &Signature) -> Vec<Option<Vec<usize>>> {
        let matches = self.matches(function).unwrap_or_default();
        let shape = |(index, parameter): (usize, &Parameter)| {
            let shards = self.get(&matches.get(index)?.as_ref()?.key).ok()??;
            let shape = shards.shared()?.shape();
            let spare = shape.len().saturating_sub(parameter.shape.len());
            Some(shape[shape[..spare].iter().take_while(|&&size| size == 1).count()..].to_vec())
        };
        function.parameters.iter().enumerate().map(shape).collect()
    }

    /// For each argument that has a name, the path of its parameter in the model, as a pattern for Python's `fnmatch`.
    /// Where a tracer has written underscores for dots, this set's key says which they were, or the pattern takes either.
    pub fn parameter_patterns(&self, function: &Signature) -> Vec<Option<String>> {
        let matches = self.matches(function).unwrap_or_default();
        let pattern = |(index, parameter): (usize, &Parameter)| {
            let name = parameter.name.as_deref()?;
            let found = matches.get(index).and_then(Option::as_ref);
            let found = found.filter(|found| found.how == How::Respelled && is_traced(name));
            Some(parameter_pattern(found.map_or(name, |found| &found.key)))
        };
        function.parameters.iter().enumerate().map(pattern).collect()
    }

    /// Sentences on how [`arguments`](Self::arguments) finds the tensors, unless that is plain.
    pub fn notes(&self, function: &Signature) -> Vec<String> {
        let matches = self.matches(function).unwrap_or_default();
        let mut ways = vec![BTreeMap::<How, Vec<_>>::new(); self.parts.len()];
        for (index, found) in matches.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
        {
            if self.contains(&found.key) {
                ways[self.part_of(&found.key)].entry(found.how).or_default().push((index, &found.key));
            }
        }
        let way = |(how, found): (&How, &Vec<(usize, &String)>)| {
            const MOST_EXAMPLES: usize = 6;
            let name = |index: usize| {
                function.parameters[index].name.clone().unwrap_or_else(|| format!("arg{index}"))
            };
            // An ending that fits in another place than the others do is the likeliest to be wrong.
            let mut places = HashSet::new();
            let is_new = |&&(index, key): &&(usize, &String)| {
                places.insert((*how == How::Ending).then(|| Name::new(key).surplus(&Name::new(&name(index)))))
            };
            let examples = found.iter().filter(|_| *how != How::Exact).filter(is_new).take(MOST_EXAMPLES);
            let example: String =
                examples.map(|&(index, key)| format!(", as `{key}` for `{}`", name(index))).collect();
            format!("{} {how}{example}", found.len())
        };
        let is_plain = self.parts.len() == 1 && self.parts[0].ties.is_none();
        let told = self
            .parts
            .iter()
            .zip(&ways)
            .filter(|(_, ways)| !is_plain || ways.keys().any(|&it| it != How::Exact));
        let told = told.map(|(part, ways)| match ways.iter().map(way).collect::<Vec<_>>().join("; ") {
            ways if ways.is_empty() => {
                format!("{} gives no argument of @{}", part.path.display(), function.name)
            }
            ways => format!("{} gives arguments of @{}: {ways}", part.path.display(), function.name),
        });
        told.collect()
    }

    /// The error for a set that lacks the arguments at `gaps`.
    pub fn lacking(&self, function: &Signature, gaps: &[usize]) -> FileError {
        const NAMED: usize = 3;
        let skipped: String = self.faults().take(NAMED).map(|fault| format!("\nnote: {fault}")).collect();
        self.error(function.lacks(gaps) + &skipped)
    }

    /// A quantized checkpoint's weight means nothing without the scale beside it.
    fn refuse_unused_scale(&self, function: &Signature, matches: &[Option<Match>]) -> Result<(), FileError> {
        let used = used_keys(matches);
        for (index, found) in
            matches.iter().enumerate().filter(|&(index, _)| function.parameters[index].dtype.is_float())
        {
            let Some(module) = found.as_ref().and_then(|found| found.key.strip_suffix("weight")) else {
                continue;
            };
            let mut scales = SCALES.iter().map(|scale| format!("{module}{scale}"));
            if let Some(scale) = scales.find(|scale| self.contains(scale) && !used.contains(scale.as_str())) {
                let argument = function.describe(index);
                return Err(self.error(format_args!(
                    "`{module}weight` is quantized, but no argument takes `{scale}`; give {argument} its dequantized weight"
                )));
            }
        }
        Ok(())
    }

    /// A later file that spells a parameter in another way was most likely meant to replace it.
    fn refuse_unused_update(&self, function: &Signature, matches: &[Option<Match>]) -> Result<(), FileError> {
        let used = used_keys(matches);
        let unused = self.names().filter(|key| self.part_of(key) > 0 && !used.contains(key));
        let unused: HashMap<_, _> = unused.map(|key| (Name::new(key).core().to_vec(), key)).collect();
        for (index, Match { key, .. }) in
            matches.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
        {
            let is_named = self.contains(key) && *key != Key::argument(&function.name, index).to_string();
            if let Some(later) = unused
                .get(Name::new(key).core())
                .filter(|it| is_named && self.part_of(it) > self.part_of(key))
            {
                let (argument, certain) = (function.describe(index), Key::argument(&function.name, index));
                return Err(self.error(format_args!(
                    "both `{key}` and `{later}` of a later file fit {argument}; give the right one as `{certain}`"
                )));
            }
        }
        Ok(())
    }

    fn matches(&self, function: &Signature) -> Result<Vec<Option<Match>>, FileError> {
        let (count, held) = (function.parameters.len(), self.names().len());
        if self.is_list() && held > count {
            return Err(self.error(format!("holds {held} tensors, but @{} takes {count}", function.name)));
        }
        let exact = |key: Option<String>| key.map(|key| Match { key, how: How::Exact });
        if self.is_list() {
            return Ok((0..count).map(|index| exact(Some(index.to_string()))).collect());
        }
        let mut matches: Vec<_> = self.exact_keys(function)?.into_iter().map(exact).collect();
        match_loosely(self, function, &mut matches)?;
        self.refuse_unused_scale(function, &matches)?;
        self.refuse_unused_update(function, &matches)?;
        self.match_in_order(function, &mut matches).map(|()| matches)
    }

    /// The entry for each argument. `FUNC/argN` always wins. The other ways of naming arguments count
    /// by how many they supply, since one argument's `ttir.name` may read as another's position.
    fn exact_keys(&self, function: &Signature) -> Result<Vec<Option<String>>, FileError> {
        let spell = |name: &dyn Fn(usize, &Parameter) -> Option<String>| -> Vec<Option<String>> {
            let names =
                function.parameters.iter().enumerate().map(|(index, parameter)| name(index, parameter));
            names.map(|name| name.filter(|name| self.contains(name))).collect()
        };
        let scopes = function.scopes();
        let mut schemes = Vec::new();
        for scope in scopes.iter().map(String::as_str).chain(CHECKPOINT_SCOPES) {
            schemes.push(spell(&|_, parameter| Some(format!("{scope}{}", parameter.name.as_ref()?))));
            let positions = |prefix| spell(&|index, _| Some(format!("{scope}{prefix}{index}")));
            schemes.extend(ARGUMENT_PREFIXES.map(positions));
        }
        schemes.sort_by_cached_key(|names| Reverse(names.iter().flatten().count()));

        let certain = spell(&|index, _| Some(Key::argument(&function.name, index).to_string()));
        let taken = |chosen: &[Option<String>]| chosen.iter().flatten().cloned().collect::<HashSet<_>>();
        let mut chosen = certain.clone();
        for scheme in &schemes {
            let taken = taken(&chosen);
            for (slot, name) in chosen.iter_mut().zip(scheme).filter(|(slot, _)| slot.is_none()) {
                *slot = name.clone().filter(|name| !taken.contains(name));
            }
        }
        // Between two files, no count can say which one the user means.
        let taken = taken(&chosen);
        for (index, rival) in schemes.iter().flat_map(|scheme| scheme.iter().enumerate()) {
            if let (Some(key), Some(rival), None) = (&chosen[index], rival, &certain[index])
                && !taken.contains(rival)
                && self.part_of(key) != self.part_of(rival)
            {
                let [first, second] = [key, rival].map(|key| self.parts[self.part_of(key)].path.display());
                let argument = function.describe(index);
                return Err(
                    self.error(format!("both `{key}` of {first} and `{rival}` of {second} fit {argument}"))
                );
            }
        }
        Ok(chosen)
    }

    /// Gives the arguments that are left the tensors that have no names.
    fn match_in_order(&self, function: &Signature, matches: &mut [Option<Match>]) -> Result<(), FileError> {
        let used = used_keys(matches);
        let is_spare = |name: &&str| self.parts[self.part_of(name)].is_list && !used.contains(name);
        let spare: Vec<_> = self.names().filter(is_spare).collect();
        let mut gaps: Vec<_> = (0..matches.len()).filter(|&index| matches[index].is_none()).collect();
        // tt-xla numbers a model's inputs, but lists them in any order.
        let number = |&index: &usize| {
            function.parameters[index].name.as_ref()?.strip_prefix("args_")?.parse::<usize>().ok()
        };
        if gaps.iter().all(|index| number(index).is_some()) {
            gaps.sort_by_key(number);
        }
        if !spare.is_empty() && spare.len() != gaps.len() {
            let (spare, gaps, name) = (spare.len(), gaps.len(), &function.name);
            let advice = "call each file after its argument, such as `arg0.npy`";
            let cause = format!(
                "the tensors without names number {spare}, but the arguments of @{name} that are left {gaps}"
            );
            return Err(self.error(format_args!("{cause}; {advice}")));
        }
        for (index, key) in gaps.into_iter().zip(spare) {
            matches[index] = Some(Match { key: key.into(), how: How::InOrder });
        }
        Ok(())
    }

    fn conform(&self, shards: &Shards, function: &Signature, index: usize) -> Result<Shards, FileError> {
        let (parameter, argument) = (&function.parameters[index], function.describe(index));
        let devices = || shards.iter().filter_map(|(device, _)| device);
        if shards.shared().is_none() && !devices().eq(0..function.devices) {
            let (found, mesh) = (devices().collect::<Vec<_>>(), function.devices);
            let cause =
                format!("`{}` has tensors for devices {found:?}, but the mesh has {mesh}", shards.name());
            return Err(self.error(cause).about(argument));
        }
        shards.try_map(|tensor| {
            let mut tensor = tensor.clone();
            tensor.subject = format!("{}, for {argument}", tensor.subject).into();
            tensor.with_shape(&parameter.shape)?.with_dtype(parameter.dtype, self.rounds)
        })
    }
}

fn used_keys(matches: &[Option<Match>]) -> HashSet<&str> {
    matches.iter().flatten().map(|found| found.key.as_str()).collect()
}
