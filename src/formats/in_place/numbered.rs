//! Numbered files beside the source, as CP Editor, CompetiTest and atcoder-tools leave them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::findings::{Findings, FoundCase};
use crate::base::{Error, name_of};
use crate::formats::case_files::{orphan, pending_answer};
use crate::formats::folder::Folder;
use crate::formats::survey::FoundSource;
use crate::model::{Affixes, CaseConvention, Naming};

/// One tool's names for an input and its answer.
struct FileNaming {
    input: Affixes,
    /// It writes the first.
    answers: Vec<Affixes>,
    /// Whether the names leave out the source's, and so serve every source in the folder.
    is_shared: bool,
}

fn styles(stem: &str) -> [FileNaming; 3] {
    let own = |before: &str, after| Affixes::new(format!("{stem}{before}"), after);
    [
        FileNaming {
            input: own("_", ".in"),
            answers: vec![own("_", ".ans"), own("_", ".out")],
            is_shared: false,
        },
        FileNaming { input: own("_input", ".txt"), answers: vec![own("_output", ".txt")], is_shared: false },
        FileNaming {
            input: Affixes::new("in_", ".txt"),
            answers: vec![Affixes::new("out_", ".txt")],
            is_shared: true,
        },
    ]
}

fn number<'a>(affixes: &Affixes, file: &'a str) -> Option<&'a str> {
    affixes
        .inside(file)
        .filter(|inside| !inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `is_alone` tells whether the source has its folder to itself.
pub(super) fn read(
    source: &FoundSource,
    folder: &Folder,
    is_alone: impl Fn() -> bool,
    findings: &mut Findings,
) {
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    if folder.all(&format!("{stem}.testcases")).next().is_some() {
        findings
            .notes
            .push(format!("{stem}.testcases is not read; `:CompetiTest convert` turns it into text files"));
    }
    for style in styles(&stem) {
        let mut pairs: BTreeMap<&str, (Option<PathBuf>, Vec<PathBuf>)> = BTreeMap::new();
        for file in folder.names() {
            if let Some(number) = number(&style.input, file) {
                pairs.entry(number).or_default().0 = Some(folder.path().join(file));
            } else if let Some(number) = style.answers.iter().find_map(|answer| number(answer, file)) {
                pairs.entry(number).or_default().1.push(folder.path().join(file));
            }
        }
        if !pairs.is_empty() && (!style.is_shared || is_alone()) {
            let answer = style.answers[0].clone();
            findings.adopt(CaseConvention::Numbered(Naming {
                folder: folder.path().to_owned(),
                input: style.input,
                answer,
            }));
        }
        for (number, (input, answers)) in pairs {
            match (input, &answers[..]) {
                (None, _) => findings.faults.extend(answers.first().map(|answer| orphan(answer))),
                (Some(_), [first, second, ..]) => {
                    let cause = format!("{} is an answer for the same case", name_of(first));
                    findings.faults.push(Error::at(second, cause, "remove or rename one of them"));
                }
                (Some(input), _) => {
                    let pending = || Some(pending_answer(&input)).filter(|path| path.is_file());
                    let answer = answers.first().cloned().or_else(pending);
                    findings.add(FoundCase::new(number, input, answer));
                }
            }
        }
    }
}
