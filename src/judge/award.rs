//! The score that a checker or an interactor gives, in each of the ways that there are.

use std::fs::File;

use super::result::{CaseResult, Finding};
use super::sandbox::FinishedRun;
use crate::base::text::{first_lines, read_last_line};
use crate::base::{IoContext, Result};
use crate::model::{Award, CheckerGives, Objective, Problem, Protocol, Score, Verdict, Worth};

/// The status of testlib's `quitp`, and of `testkit::score`.
const POINTS: i32 = 7;
/// What judges add to the status of testlib's `_pc(N)`, which is N by itself.
const PARTLY_BASES: [i32; 2] = [0, 50];
/// The statuses with which a helper under testlib's protocol can give the full score.
pub(super) const APPROVALS: [i32; 4] = [0, POINTS, PARTLY_BASES[0] + 100, PARTLY_BASES[1] + 100];

/// Anything else than a number reads as one that is not finite.
pub(super) fn number(text: &str) -> f64 {
    text.trim().parse().unwrap_or(f64::NAN)
}

/// A score, with the words that came with it.
pub(super) struct GivenScore {
    pub(super) award: Award,
    pub(super) reason: String,
    /// Whether it is the way of its convention to reject an output.
    is_rejection: bool,
}

impl GivenScore {
    pub(super) fn bare(award: Award) -> Self {
        Self::because(award, "")
    }

    pub(super) fn because(award: Award, reason: &str) -> Self {
        Self { award, reason: reason.trim().to_owned(), is_rejection: false }
    }

    /// What testlib's `quitp`, `quitpi` and `_pc` leave on stderr, or COCI's `partial 1/2`. The status has to agree, since a rejection may quote
    /// the solution's output.
    pub(super) fn by_testlib(status: i32, stderr: &File) -> Result<Option<Self>> {
        let partly = |line: &str| {
            let (percent, reason) = line.strip_prefix("partially correct (")?.split_once(')')?;
            let percent: i16 = percent.parse().ok()?;
            let agrees =
                status == 0 || PARTLY_BASES.iter().any(|base| (base + i32::from(percent)) % 256 == status);
            let award = Award::Fraction(f64::from(percent) / 100.0);
            agrees.then(|| Self::because(award, reason))
        };
        let points = |line: &str| {
            let rest = line.strip_prefix("points ").filter(|_| status == POINTS)?;
            let (points, reason) = rest.split_once(' ').unwrap_or((rest, ""));
            let points = points.strip_prefix("points_info=").unwrap_or(points);
            Some(Self::because(Award::Number(number(points)), reason))
        };
        let ratio = |line: &str| {
            let (part, whole) =
                line.strip_prefix("partial ").filter(|_| status == POINTS)?.split_once('/')?;
            Some(Self::bare(Award::Fraction(number(part) / number(whole))))
        };
        let read = |line: &str| partly(line).or_else(|| points(line)).or_else(|| ratio(line));
        read_last_line(stderr, &["partial", "points "], read).doing("read a helper's stderr")
    }

    /// The fraction on the first line of stdout, with the words on stderr.
    pub(super) fn by_cms(run: &FinishedRun<'_>) -> Result<Option<Self>> {
        let printed = first_lines(run.output(), 1).doing("read what a helper printed")?;
        let Some(Ok(fraction)) = printed.first().map(|line| line.trim().parse()) else { return Ok(None) };
        let mut said = first_lines(run.stderr, 2).doing("read a helper's stderr")?;
        said.retain(|line| !line.trim().is_empty() && !line.starts_with("translate:"));
        Ok(Some(Self::because(Award::Fraction(fraction), &said.join(": "))))
    }

    /// What follows `Score =` in `line`.
    pub(super) fn in_line(line: &str) -> Option<&str> {
        Some(line.trim().strip_prefix("Score")?.trim_start().strip_prefix('=')?.trim_start())
    }

    /// The last line `Score = N` of the first of `streams` that has one, which is AtCoder's convention.
    /// There 0 rejects, unless it is the best score there is.
    pub(super) fn by_line(streams: &[&File], problem: &Problem) -> Result<Option<Self>> {
        let is_scored = problem.cases.root.scoring.is_some();
        let read = |line: &str| {
            let value = Self::in_line(line)?;
            // Where nobody asked for a score, such a line may be mere talk.
            (is_scored || value.parse::<f64>().is_ok()).then(|| number(value))
        };
        for &stream in streams {
            if let Some(number) =
                read_last_line(stream, &["Score"], read).doing("read what a helper printed")?
            {
                let award = if is_scored { Award::Number(number) } else { Award::Points(number) };
                let is_rejection = (number == 0.0 || number < 0.0 && !is_scored)
                    && problem.objective() != Some(Objective::Min);
                return Ok(Some(Self { is_rejection, ..Self::bare(award) }));
            }
        }
        Ok(None)
    }
}

/// The finding for an output that the helper called `name` did not reject.
///
/// Under testlib's protocol, less than the full score is a wrong answer that keeps its score. Kattis accepts it.
pub(super) fn settle(
    GivenScore { award, reason, is_rejection }: GivenScore,
    problem: &Problem,
    case: &str,
    name: &str,
    protocol: Protocol,
) -> Finding {
    let root = &problem.cases.root;
    let worth = root.worth_of(case);
    let is_raw = root.scoring.is_none() && matches!(award, Award::Points(_));
    let is_beside_points = worth.is_none() && root.worths().any(|own| own.checker_gives != CheckerGives::Raw);
    let measure = match (worth, protocol) {
        (Some(worth), _) => worth,
        (None, Protocol::Kattis) => return Finding::accepted(),
        (None, _) if is_raw => Worth::RAW,
        // A case without a score can still be only partly right, unless the numbers are no parts of a whole.
        (None, _) if root.takes_fractions() || matches!(award, Award::Fraction(_)) => {
            Worth::of(Score::ONE, CheckerGives::Fraction)
        }
        (None, _) if root.all_take(CheckerGives::Percent) => Worth::of(Score::ONE, CheckerGives::Percent),
        (None, _) => Worth::RAW,
    };
    let score = match measure.score(award) {
        Ok(score) => score,
        Err(fault) => return Finding::new(Verdict::JudgeError, format!("{name} gave {fault}")),
    };
    let shortfall = match (measure.read(award), measure.most()) {
        _ if protocol == Protocol::Kattis => None,
        (Award::Fraction(part), _) => {
            Score::new(part * 100.0).filter(|_| part < 1.0).map(|own| format!("{own}%"))
        }
        (_, Some(most)) if !score.is_near(most.value()) => Some(format!("{score} of {most}")),
        // Where nothing says what the full score is, nothing at all is still too little.
        _ => (is_rejection || is_beside_points && score == Score::ZERO).then(|| format!("the score {score}")),
    };
    let finding = match shortfall {
        Some(part) if reason.is_empty() => {
            Finding::new(Verdict::WrongAnswer, format!("{name} gave it {part}"))
        }
        Some(part) => Finding::new(Verdict::WrongAnswer, format!("{name} gave it {part}: {reason}")),
        None => Finding::accepted(),
    };
    Finding { score: (worth.is_some() || is_raw).then_some(score), ..finding }
}

/// Gives a case to which no helper gave a score the one that its verdict is worth.
pub(super) fn complete(result: &mut CaseResult, problem: &Problem) {
    let Some(worth) = problem.cases.root.worth_of(&result.name) else { return };
    let finding = &mut result.finding;
    finding.score = finding.score.or(worth.unawarded(finding.verdict));
    if let Some(objective) = problem.objective().filter(|_| finding.verdict != Verdict::Accepted) {
        finding.score = finding.score.and(objective.worst());
    }
    if finding.verdict == Verdict::Accepted && finding.score.is_none() {
        let message = "its output was accepted, and no checker or interactor gave it the score that it needs";
        *finding = Finding::new(Verdict::JudgeError, message);
    }
}
