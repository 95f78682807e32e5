//! Which stages are tried, and in what order.

use std::collections::{BTreeMap, HashMap, VecDeque};

use ttir_golden::check::Verdict;

use crate::report::gives_up_precision;
use crate::stages::Stage;

/// What trying a stage showed.
#[derive(Clone)]
pub(super) struct Probe {
    pub(super) verdict: Verdict,
    /// What rounding costs the first stage's outputs, and this one's.
    pub(super) rounding: Option<[f64; 2]>,
    /// Why it cannot be compared, in words that are the same for each stage with that fault.
    pub(super) error: Option<String>,
}

/// For each of a program's `stages`, why it need not be tried, if it need not.
pub(super) fn excuses(stages: &[(usize, &Stage)]) -> Vec<Option<String>> {
    let last = stages.iter().rposition(|(_, stage)| !stage.is_side_branch());
    // The last stage that had new text: for the whole module, and for each part that has been dumped since.
    let mut latest = HashMap::<Option<&[String]>, (usize, &Stage)>::new();
    let (mut excuses, versioned) =
        (Vec::new(), stages.iter().take_while(|(_, stage)| stage.is_vhlo()).count());
    for (at, &(number, stage)) in stages.iter().enumerate() {
        let repeated = latest.get(&stage.part()).filter(|(_, earlier)| stage.repeats(earlier));
        excuses.push(match repeated {
            _ if at < versioned => Some("the versioned form of the StableHLO that follows".into()),
            _ if stage.is_side_branch() => Some("a side branch".into()),
            // The last stage decides, so it is tried in any case.
            Some((earlier, _)) if Some(at) != last => Some(format!("the text of stage {earlier}")),
            _ => {
                let overlaps = |part: &Option<&[String]>| {
                    part.zip(stage.part()).is_none_or(|(old, new)| old.iter().any(|name| new.contains(name)))
                };
                latest.retain(|part, _| !overlaps(part));
                latest.insert(stage.part(), (number, stage));
                None
            }
        });
    }
    excuses
}

/// Tries the last of the `open` stages that can be evaluated. If that differs, it halves the range before it, and
/// otherwise it looks for the stages that give up precision. Where the last stages have one error, it halves
/// the range to find the first that has it.
pub(super) fn search<E>(
    mut open: Vec<usize>,
    mut probe: impl FnMut(usize) -> Result<Probe, E>,
) -> Result<(), E> {
    let (mut has_bad, mut errors) = (false, BTreeMap::<usize, String>::new());
    while let Some(&top) = open.last() {
        let mut later = errors.range(top..).map(|(_, error)| error);
        let at = if has_bad {
            open.len() / 2
        } else if later.next().is_some_and(|error| later.next() == Some(error)) {
            let earlier = errors.range(..top).next_back().map(|(&stage, _)| stage);
            open.partition_point(|&stage| Some(stage) < earlier).midpoint(open.len())
        } else {
            open.len() - 1
        };
        let stage = open.remove(at);
        match probe(stage)? {
            Probe { verdict: Verdict::Passed, rounding, .. } if !has_bad && stage == top => {
                return rounding.map_or(Ok(()), |rounding| trace_precision(open, (stage, rounding), probe));
            }
            Probe { verdict: Verdict::Passed, .. } => _ = open.drain(..at),
            Probe { verdict: Verdict::Failed, .. } => (has_bad, _) = (true, open.drain(at..)),
            Probe { error: Some(error), .. } if !has_bad => {
                if errors.range(stage..).next().is_some_and(|(_, next)| *next == error) {
                    open.truncate(at);
                }
                errors.insert(stage, error);
            }
            Probe { verdict: Verdict::Inconclusive, .. } => {}
        }
    }
    Ok(())
}

/// Halves each range of `open` stages over which rounding comes to cost much more, the worst first.
fn trace_precision<E>(
    mut open: Vec<usize>,
    (last, [first_cost, last_cost]): (usize, [f64; 2]),
    mut probe: impl FnMut(usize) -> Result<Probe, E>,
) -> Result<(), E> {
    let mut costs = BTreeMap::from([(None, first_cost), (Some(last), last_cost)]);
    for _ in 0..2 * steps(open.len()) {
        let ranges =
            costs.iter().zip(costs.iter().skip(1)).filter(|(from, to)| gives_up_precision(*from.1, *to.1));
        let within = |end: &Option<usize>| open.partition_point(|&stage| Some(stage) < *end);
        let ranges = ranges.map(|((from, before), (to, after))| (within(from)..within(to), after - before));
        let worst = ranges.filter(|(range, _)| !range.is_empty()).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((range, _)) = worst else { break };
        let stage = open.remove(range.start.midpoint(range.end));
        if let Probe { verdict: Verdict::Passed, rounding: Some([_, cost]), .. } = probe(stage)? {
            costs.insert(Some(stage), cost);
        }
    }
    Ok(())
}

/// Up to `count` of the stages that [`search`] may try once it has the `known` probes, the soonest first.
pub(super) fn upcoming(open: &[usize], known: &BTreeMap<usize, Probe>, count: usize) -> Vec<usize> {
    let (mut stages, mut futures) = (Vec::new(), VecDeque::from([known.clone()]));
    while let Some(future) = futures.pop_front().filter(|_| stages.len() < count) {
        let Err(stage) = search(open.to_vec(), |stage| future.get(&stage).cloned().ok_or(stage)) else {
            continue;
        };
        stages.push(stage);
        futures.extend([Verdict::Failed, Verdict::Passed].map(|verdict| {
            let mut future = future.clone();
            future.insert(stage, Probe { verdict, rounding: None, error: None });
            future
        }));
    }
    stages
}

/// How many stages a search among `count` tries at most, if all can be evaluated and the last one differs.
pub(super) fn steps(count: usize) -> usize {
    count.next_power_of_two().ilog2() as usize + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A digit is a stage that is right and whose rounding costs that much, `x` differs, and `?` and `!` are errors.
    /// The result shows the stages that were tried.
    fn tried(stages: &str) -> String {
        let mut shown = vec!['.'; stages.len()];
        let probe = |stage: usize| {
            shown[stage] = char::from(stages.as_bytes()[stage]);
            let rounding = shown[stage].to_digit(10).map(|cost| [1e-3, 1e-3 * f64::from(cost)]);
            let other = if shown[stage] == 'x' { Verdict::Failed } else { Verdict::Inconclusive };
            let error = "?!".contains(shown[stage]).then(|| shown[stage].into());
            Ok::<_, ()>(Probe { verdict: rounding.map_or(other, |_| Verdict::Passed), rounding, error })
        };
        search((0..stages.len()).collect(), probe).unwrap();
        shown.into_iter().collect()
    }

    #[test]
    fn few_stages_are_tried_and_unreadable_ones_are_stepped_over() {
        assert_eq!(tried("1111111"), "......1");
        assert_eq!(tried("1111xxxxxxxxxxx"), "...1xx.x......x");
        assert_eq!(tried("1??xx?"), "1??xx?");
        assert_eq!(tried("??"), "??");
    }

    #[test]
    fn the_stages_that_may_come_next_are_foreseen() {
        let open: Vec<_> = (0..15).collect();
        assert_eq!(upcoming(&open, &BTreeMap::new(), 4), [14, 7, 3, 11]);
        let probe = |verdict| Probe { verdict, rounding: None, error: None };
        let known = BTreeMap::from([(14, probe(Verdict::Failed)), (7, probe(Verdict::Passed))]);
        assert_eq!(upcoming(&open, &known, 99), [11, 9, 13, 8, 10, 12]);
    }

    #[test]
    fn the_first_stage_with_the_last_one_s_error_is_found_in_few_tries() {
        for (before, edge) in [("1", "1?"), ("!", "!?"), ("x", "1x")] {
            let shown = tried(&["1".repeat(70), before.repeat(50), "?".repeat(136)].concat());
            assert!(shown.contains(edge) && shown.replace('.', "").len() < 32, "{shown}");
        }
    }

    #[test]
    fn the_stage_that_gives_up_precision_is_found_with_the_one_before_it() {
        assert_eq!(tried("111119999999999"), "...119.9......9");
    }
}
