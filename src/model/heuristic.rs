//! A problem with no one right answer: which way its scores go, and the contest's own programs.

use std::path::PathBuf;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::score::Score;

#[derive(Clone, Debug)]
pub(crate) struct Heuristic {
    pub(crate) objective: Objective,
    pub(crate) tools: Tools,
}

/// Whether a high score or a low one is good. No score is below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Objective {
    #[default]
    Max,
    Min,
}

impl Objective {
    pub(crate) fn better(self, one: Score, other: Score) -> Score {
        match self {
            Self::Max => one.max(other),
            Self::Min => one.min(other),
        }
    }

    /// The worst score, which a failed case gets. Where less is better, no number is bad enough.
    pub(crate) fn worst(self) -> Option<Score> {
        (self == Self::Max).then_some(Score::ZERO)
    }

    /// `score` as a part of `best`, from 0 to 1.
    pub(crate) fn relative(self, score: Score, best: Score) -> f64 {
        let (part, whole) = match self {
            Self::Max => (score, best),
            Self::Min => (best, score),
        };
        if part >= whole { 1.0 } else { part.value() / whole.value() }
    }
}

/// The programs that AtCoder hands out with a contest.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tools {
    /// `gen SEEDS` writes `in/0000.txt` for the file's first seed, and so on.
    #[serde(rename = "gen")]
    pub(crate) generator: Option<Tool>,
    /// `vis INPUT OUTPUT` prints a score, and draws into the current folder.
    pub(crate) vis: Option<Tool>,
    /// `tester SOLUTION` reads the input, talks to the solution, and prints its output and a score.
    pub(crate) tester: Option<Tool>,
    /// Where their paths start: the folder of the file that names them.
    #[serde(skip)]
    pub(crate) folder: PathBuf,
}

/// A command.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tool {
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
}

impl<'de> Deserialize<'de> for Tool {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "this is no command; write its words in one text, or as a list")]
        enum WrittenTool {
            Text(String),
            Words(Vec<String>),
        }
        let mut words = match WrittenTool::deserialize(deserializer)? {
            WrittenTool::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            WrittenTool::Words(words) => words,
        }
        .into_iter();
        let empty = || D::Error::custom("the command is empty; write one like \"tools/target/release/vis\"");
        Ok(Self { program: words.next().ok_or_else(empty)?, arguments: words.collect() })
    }
}
