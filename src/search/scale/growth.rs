//! Fits a power of the size to what the runs of one style cost.

/// How a cost grows with the size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Growth {
    pub(crate) exponent: f64,
    /// How many runs it rests on.
    points: usize,
    /// The cost of merely starting.
    floor: f64,
    last: (f64, f64),
}

impl Growth {
    /// Only the largest sizes count, since lower terms hide the growth at small ones.
    const MOST_POINTS: usize = 3;

    /// `points` are sizes with their costs, smallest first. Those within `noise` of the least cost say nothing.
    pub(crate) fn fit(points: &[(f64, f64)], noise: f64) -> Option<Self> {
        let floor = points.iter().map(|&(_, cost)| cost).reduce(f64::min)?;
        let clear = points.iter().rev().take_while(|&&(_, cost)| cost - floor > noise);
        let logs: Vec<_> =
            clear.take(Self::MOST_POINTS).map(|&(size, cost)| (size.ln(), (cost - floor).ln())).collect();
        let mean = |term: &dyn Fn(f64, f64) -> f64| {
            logs.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / logs.len() as f64
        };
        let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let spread = mean(&|x, _| (x - mean_x).powi(2));
        let exponent = (mean(&|x, y| (x - mean_x) * (y - mean_y)) / spread).max(0.0);
        let last = *points.last()?;
        (spread > 1e-3).then_some(Self { exponent, points: logs.len(), floor, last })
    }

    /// Whether it rests on enough runs to say anything of sizes that were not run.
    pub(crate) fn is_steady(&self) -> bool {
        self.points == Self::MOST_POINTS
    }

    /// The size at which to expect `cost`.
    pub(crate) fn size_for(&self, cost: f64) -> f64 {
        self.last.0 * ((cost - self.floor) / (self.last.1 - self.floor)).powf(self.exponent.recip())
    }

    /// The cost to expect at `size`.
    pub(crate) fn at(&self, size: f64) -> f64 {
        self.floor + (self.last.1 - self.floor) * (size / self.last.0).powf(self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubling(cost: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        (0..15).map(|step| 2f64.powi(step)).map(|size| (size, 1.0 + cost(size))).collect()
    }

    #[test]
    fn a_power_is_found_beneath_the_cost_of_starting_and_lower_terms() {
        let growth = Growth::fit(&doubling(|n| n * n / 1e6 + n / 1e4), 2.0).unwrap();
        assert!((growth.exponent - 2.0).abs() < 0.05, "{growth:?}");
        assert!((growth.at(2e5) / 4e4 - 1.0).abs() < 0.05, "{}", growth.at(2e5));
        let growth = Growth::fit(&doubling(|n| n * n.ln() / 1e3), 2.0).unwrap();
        assert!((1.0..1.2).contains(&growth.exponent), "{growth:?}");
    }

    #[test]
    fn noise_and_a_lone_slow_run_show_no_growth() {
        assert_eq!(Growth::fit(&doubling(|n| n % 3.0 / 2.0), 2.0), None);
        assert_eq!(Growth::fit(&[(1.0, 1.0), (2.0, 50.0), (4.0, 1.0), (8.0, 60.0)], 2.0), None);
        assert_eq!(Growth::fit(&[], 2.0), None);
    }
}
