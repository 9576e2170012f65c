//! The phrases about growth that a check's steps share with the report of `judge scale`.

use super::growth::Growth;
use crate::base::{grouped, one_line, printable, show_duration};
use crate::events::{Axis, Measurement, Scaling, Series, SoughtInput, unknown_in_words};
use crate::judge::CaseResult;
use crate::model::Verdict;
use crate::process::Limits;
use crate::shape::Style;

impl Axis {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Count { name, .. } => printable(name),
            Self::Values => "values".to_owned(),
            Self::Number => "number".to_owned(),
        }
    }

    /// What stands for it in a formula.
    pub(crate) fn symbol(&self) -> String {
        if matches!(self, Self::Count { name, .. } if !name.contains(' ')) {
            self.name()
        } else {
            "n".to_owned()
        }
    }

    /// `n = 200000, sorted`
    pub(crate) fn input(&self, size: u64, style: Style) -> String {
        format!("{} = {size}, {}", self.name(), style.name())
    }
}

impl Growth {
    /// Runs this short cannot tell a factor of log n from the caches, so it is never claimed.
    pub(crate) fn in_words(&self, n: &str) -> String {
        match self.exponent {
            ..0.25 => "hardly grows".to_owned(),
            ..0.7 => format!("grows like √{n}"),
            ..1.35 => format!("grows like {n} or {n} log {n}"),
            ..1.7 => format!("grows like {n}√{n}"),
            ..2.5 => format!("grows like {n}²"),
            ..3.5 => format!("grows like {n}³"),
            _ => format!("grows faster than {n}³, perhaps exponentially"),
        }
    }
}

impl Scaling {
    /// The run that failed or else was slowest, with its input in words.
    pub(crate) fn worst_run(&self) -> Option<(&Measurement, String)> {
        if let Some(SoughtInput { input, run }) = &self.sought {
            let words = one_line(&input.as_slice()).ok().filter(|_| input.len() < 40);
            return Some((
                run,
                words.map_or(format!("an input of {} that a search chose", run.cost.input), |words| {
                    format!("the input {words}")
                }),
            ));
        }
        let worst = self.worst()?;
        worst.runs.last().map(|run| (run, self.axis.input(run.size, worst.style)))
    }

    /// `grows like n²; fits 2 s up to n ≈ 40,000, and no bound on n is known`, if one is not.
    pub(crate) fn reach_in_words(&self, limits: &Limits) -> Option<String> {
        let unknown = unknown_in_words(&self.unknown_bounds)?;
        let (worst, name, time) = (self.worst()?, self.axis.name(), show_duration(limits.time));
        let fitting = worst.fitting_size(limits)?;
        let (size, is_close) = (grouped(fitting), worst.runs.last()?.size / 4 <= fitting);
        let growth = worst
            .solid_growth()
            .map(|growth| growth.in_words(&self.axis.symbol()) + "; ")
            .unwrap_or_default();
        let reach = match worst.failure().map(CaseResult::verdict) {
            Some(Verdict::TimeLimit) if is_close || worst.solid_growth().is_some() => {
                format!("{growth}fits {time} up to {name} ≈ {size}")
            }
            None | Some(Verdict::TimeLimit) => format!("{growth}fits {time} up to {name} = {size} at least"),
            Some(verdict) => format!("{growth}fits up to {name} = {size}, and gets {verdict} beyond"),
        };
        Some(format!("{reach}, and {unknown}"))
    }

    /// What keeps a pass from being a tick, besides unknown bounds.
    pub(crate) fn gaps_in_words(&self) -> Vec<String> {
        let styles = |words: &str, wanted: fn(&Series) -> bool| {
            let names: Vec<&str> = self
                .series
                .iter()
                .filter(|series| wanted(series))
                .map(|series| series.style.name())
                .collect();
            (!names.is_empty()).then(|| format!("{words}: {}", names.join(", ")))
        };
        let inexact = "no count of the generator's could be set, so SIZE 100 may be less than the maximum";
        let unreached =
            styles("a longer --time would take these to the maximum too", |series| series.was_cut_short);
        let invalid = styles("some inputs could not be made, or were not valid", |series| series.has_gaps);
        [(!self.is_exact).then(|| inexact.to_owned()), invalid, unreached].into_iter().flatten().collect()
    }
}
