//! Finding the first of a compiler's stages whose results differ from the first stage's.

use ttir_golden::check::{Report, Verdict};

use super::failure::Failure;

/// What became of a stage.
pub(crate) enum Fate {
    /// The search did not need it.
    Untried,
    /// The others are compared with it.
    First,
    Compared(Report),
    /// Why it cannot be evaluated.
    SteppedOver(String),
}

/// The stages of one compilation.
pub(crate) trait Stages {
    /// A stage that has been read.
    type Module;

    /// Reads a stage, and refuses one that cannot run.
    fn first(&self, stage: usize) -> Result<Self::Module, Failure>;

    /// Checks `stage` against the `first`.
    fn compare(&self, first: &Self::Module, stage: usize) -> Result<Report, Failure>;
}

impl Fate {
    /// `None` unless it was compared or stepped over.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Untried => None,
            Self::First => Some(Verdict::Passed),
            Self::Compared(report) => Some(report.verdict()),
            Self::SteppedOver(_) => Some(Verdict::Inconclusive),
        }
    }
}

/// The fate of each of `count` stages, of which the search may try the `candidates`, in order.
///
/// It compares the last one that can be evaluated. If that differs, it halves the range before it.
pub(crate) fn bisect(stages: &impl Stages, count: usize, candidates: &[usize]) -> Vec<Fate> {
    let (mut fates, mut candidates) = (Vec::from_iter((0..count).map(|_| Fate::Untried)), candidates.iter());
    let first = candidates.find_map(|&stage| {
        let module = stages.first(stage);
        fates[stage] = module.as_ref().map_or_else(|why| Fate::SteppedOver(why.to_string()), |_| Fate::First);
        module.ok()
    });
    let Some(first) = first else { return fates };
    let (mut open, mut has_bad) = (candidates.copied().collect::<Vec<_>>(), false);
    while !open.is_empty() {
        let at = if has_bad { open.len() / 2 } else { open.len() - 1 };
        let stage = open.remove(at);
        fates[stage] = stages
            .compare(&first, stage)
            .map_or_else(|why| Fate::SteppedOver(why.to_string()), Fate::Compared);
        match fates[stage].verdict() {
            Some(Verdict::Passed) => _ = open.drain(..at),
            Some(Verdict::Failed) => (has_bad, _) = (true, open.drain(at..)),
            _ => {}
        }
    }
    fates
}

#[cfg(test)]
mod tests {
    use ttir_golden::check::{Against, Checker};
    use ttir_golden::{Entry, Evaluator};
    use ttir_ir::Module;

    use super::*;

    /// Each letter is a stage: `s` takes the sine, `c` the cosine, and any other cannot be read.
    struct Letters<'a>(&'a str);

    impl Stages for Letters<'_> {
        type Module = Module;

        fn first(&self, stage: usize) -> Result<Module, Failure> {
            let op = ["sin", "cos"].into_iter().find(|op| op[..1] == self.0[stage..=stage]).unwrap_or("none");
            let text = format!(
                "!t = tensor<256xf32>\nfunc.func @f(%x: !t) -> !t {{ %0 = \"ttir.{op}\"(%x) : (!t) -> !t\n return %0 : !t }}"
            );
            ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())
                .map_err(Failure::new)
        }

        fn compare(&self, first: &Module, stage: usize) -> Result<Report, Failure> {
            let (evaluator, other) = (Evaluator::default(), self.first(stage)?);
            Ok(Checker::new(&evaluator).against(&Entry::public(first), &other, Against::results_only())?)
        }
    }

    #[test]
    fn few_stages_are_tried_and_unreadable_ones_are_stepped_over() {
        for (stages, expected) in [
            ("ssssssss", "+......+"),
            ("sssssccccccccccc", "+...+--.-......-"),
            ("?ss??cc?", "?++??--?"),
            ("??", "??"),
        ] {
            let fates = bisect(&Letters(stages), stages.len(), &Vec::from_iter(0..stages.len()));
            let signs =
                fates.iter().map(|fate| fate.verdict().map_or('.', |it| ['+', '?', '-'][it as usize]));
            assert_eq!(signs.collect::<String>(), expected);
        }
    }
}
