//! The choices of one option for each item that no other choice beats in both cost and size.

/// Points that differ by less than the total size over this are thinned out.
const RESOLUTION: u64 = 4096;

/// An option's cost and its size in bytes.
pub(super) type Offer = (f64, u64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Point {
    pub(super) cost: f64,
    pub(super) bytes: u64,
    /// The point before the last item was added, and that item's option.
    parent: usize,
    option: usize,
}

pub(super) struct Frontier {
    /// For each item in the order of adding, its position and the frontier so far.
    stages: Vec<(usize, Vec<Point>)>,
}

impl Frontier {
    /// Each of `items` has at least one option.
    pub(super) fn new(items: &[Vec<Offer>]) -> Self {
        // Small items come first, while the points still lie close enough to tell their options apart.
        let mut order: Vec<_> = (0..items.len()).collect();
        order.sort_by_key(|&item| items[item][0].1);
        let (mut stages, start) =
            (Vec::<(usize, Vec<Point>)>::new(), [Point { cost: 0.0, bytes: 0, parent: 0, option: 0 }]);
        for item in order {
            let mut points = Vec::new();
            for (parent, point) in stages.last().map_or(&start[..], |(_, points)| points).iter().enumerate() {
                let options = items[item].iter().enumerate();
                points.extend(options.map(|(option, &(cost, bytes))| Point {
                    cost: point.cost + cost,
                    bytes: point.bytes + bytes,
                    parent,
                    option,
                }));
            }
            points.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.bytes.cmp(&b.bytes)));
            let (step, smallest) =
                (points[0].bytes / RESOLUTION, points.iter().map(|point| point.bytes).min());
            points.dedup_by(|next, kept| {
                next.bytes >= kept.bytes || next.bytes + step > kept.bytes && Some(next.bytes) != smallest
            });
            stages.push((item, points));
        }
        Self { stages }
    }

    /// The cheapest first, which is also the largest.
    pub(super) fn points(&self) -> &[Point] {
        self.stages.last().map_or(&[], |(_, points)| points)
    }

    /// The option of each item at the point of this `index`.
    pub(super) fn options(&self, mut index: usize) -> Vec<usize> {
        let mut options = vec![0; self.stages.len()];
        for (item, points) in self.stages.iter().rev() {
            (options[*item], index) = (points[index].option, points[index].parent);
        }
        options
    }
}

#[cfg(test)]
mod tests {
    use super::Frontier;

    #[test]
    fn one_large_saving_may_beat_a_small_one_at_a_better_rate() {
        let frontier = Frontier::new(&[
            vec![(0.0, 20), (10.0, 10)],
            vec![(0.0, 4), (1.0, 2)],
            vec![(0.0, 3), (20.0, 2)],
        ]);
        let points: Vec<_> = frontier.points().iter().map(|point| (point.cost, point.bytes)).collect();
        assert_eq!(points, [(0.0, 27), (1.0, 25), (10.0, 17), (11.0, 15), (31.0, 14)]);
        assert_eq!(frontier.options(2), [1, 0, 0]);
    }
}
