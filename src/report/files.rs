//! The report files of a test run.

use std::path::Path;

use super::{html, junit};
use crate::base::{Error, Result, contain_panic};
use crate::events::Outcome;
use crate::workspace::Destination;

/// Claims the files, does `run`, and writes them whatever came of it, so that an earlier run's cannot be taken for this one's.
pub(crate) fn with_files(
    junit: Option<&Path>,
    html: Option<&Path>,
    current: &Path,
    run: impl FnOnce() -> Result<Outcome>,
) -> Result<Outcome> {
    let claim = |path: Option<&Path>, kind| {
        path.map(|path| Destination::claim(&current.join(path), kind)).transpose()
    };
    let (xml, page) = (claim(junit, &junit::KIND)?, claim(html, &html::KIND)?);
    if xml.is_some() && xml == page {
        return Err(Error::new("--junit and --html name the same file", "give each its own"));
    }

    // What a run that is killed leaves behind, in place of an earlier run's report.
    let unfinished = Error::new("the run did not finish", "it was killed, or is still going");
    xml.iter().try_for_each(|file| file.write(&junit::failure(&unfinished)))?;
    page.iter().try_for_each(|file| file.write(&html::failure(&unfinished)))?;

    let outcome = contain_panic(run).map_err(|error| error.relative_to(current));
    let run = outcome.as_ref();
    let written = [
        xml.map(|file| file.write(&run.map_or_else(junit::failure, |run| junit::outcome(run, current)))),
        page.map(|file| file.write(&run.map_or_else(html::failure, |run| html::outcome(run, current)))),
    ];
    let outcome = outcome?;
    written.into_iter().flatten().collect::<Result<()>>()?;
    Ok(outcome)
}
