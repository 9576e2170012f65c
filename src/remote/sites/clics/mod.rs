//! DOMjudge, and other servers with the CLICS Contest API.

mod server;
mod submission;

use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::connection::Connection;
use super::entry::Entry;
use super::reading::{assume_default_validator, items, mebibytes, text};
use super::site::{Route, SignedIn, Site};
use crate::base::{Error, Result, Size, Url, parse_duration};
use crate::convert::import::{Archive, Imported};
use server::{ClicsServer, api_root, find_problem, web_root};
use submission::ClicsSubmitter;

const USUAL_MEMORY: Size = Size::mib(2048);

pub(super) struct Clics;

/// Whether a page on a host that no profile names is a contest server's.
pub(super) fn recognises(page: &Url) -> bool {
    page.after("team").or(page.after("public")) == Some("problems")
        || (page.after("api").is_some() && page.after("contests").is_some())
}

/// Whether Competitive Companion's name for a site is a contest server's. They have no host in common.
pub(super) fn is_group(group: &str) -> bool {
    group.starts_with("DOMjudge")
}

impl Site for Clics {
    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let server = ClicsServer::of(Some(page), connection)?;
        let contest = server.contest(connection)?;
        let listed = server.get(&contest.path("problems"), connection)?;
        let problems = match page.after("problems") {
            Some(id) => std::slice::from_ref(find_problem(&listed, Some(id), id)?),
            None => items(&listed),
        };
        if problems.is_empty() {
            return Err(Error::new("the contest shows no problems", "try again once it has started"));
        }
        let zip = connection.archive(server.request(&contest.path("samples.zip"))?).map(Arc::<[u8]>::from);
        connection.cancel.check()?;
        let archive = zip.as_ref().ok().and_then(|zip| zip::ZipArchive::new(Cursor::new(zip)).ok());
        let names: Vec<String> =
            archive.iter().flat_map(|archive| archive.file_names().flatten().map(String::from)).collect();
        let one = |problem: &serde_json::Value| {
            let (label, name) = (text(&problem["label"]), text(&problem["name"]));
            let url = api_root(page)?
                .below(&contest.path(&format!("problems/{}", Url::encode(&text(&problem["id"])))))?;
            let folder = format!("{label}/");
            let files: Vec<&str> = names.iter().filter_map(|file| file.strip_prefix(&folder)).collect();
            let has = |wanted: fn(&str) -> bool| files.iter().any(|file| !file.contains('/') && wanted(file));
            let mut imported = Imported {
                slug: Some(format!("{label}-{name}")),
                title: format!("{label}. {name}"),
                statement: (!has(|file| file.starts_with("statement.")))
                    .then(|| format!("The statement is at <{url}/statement>.\n")),
                url: Some(url.to_string()),
                time_limit: parse_duration(&text(&problem["time_limit"])).ok(),
                memory_limit: mebibytes(&text(&problem["memory_limit"])),
                output_limit: mebibytes(&text(&problem["output_limit"])),
                ..Imported::default()
            };
            match &zip {
                Ok(_) if has(|file| file.ends_with(".in")) => {}
                Ok(_) => imported.notes.push(format!("the server has no samples for {label}")),
                Err(why) => imported.notes.push(format!("the samples are missing: {why}")),
            }
            if let Some(zip) = zip.as_ref().ok().filter(|_| !files.is_empty()) {
                imported.archive =
                    Some(Archive { zip: Arc::clone(zip), folder: Some(label), prefix: "sample-".to_owned() });
            }
            Ok(imported)
        };
        problems.iter().map(one).collect()
    }

    fn complete(&self, problem: &mut Imported) {
        assume_default_validator(problem);
        if problem.memory_limit.is_none() {
            problem.memory_limit = Some(USUAL_MEMORY);
            problem.assume("memory_limit", "the server does not tell, and this is DOMjudge's default");
        }
    }

    fn time_to_start(&self, page: &Url, connection: &Connection<'_>) -> Result<Duration> {
        let start = ClicsServer::of(Some(page), connection)?.contest(connection)?.start;
        let start =
            start.ok_or_else(|| Error::new("the contest has no starting time yet", "ask its jury"))?;
        Ok(start.duration_since(SystemTime::now()).unwrap_or_default())
    }

    /// The login stays in `.netrc`, where DOMjudge's own client looks too.
    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let server = ClicsServer::of(None, connection)?;
        let (user, _) = server.login.clone()?;
        server.get("contests", connection).map(|_| SignedIn { name: Some(user), credential: None })
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        Ok(Route::Direct(Box::new(ClicsSubmitter::new(
            ClicsServer::of(entry.page, connection)?,
            entry,
            connection,
        )?)))
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        web_root(page).and_then(|root| root.below("team/submit")).ok()
    }
}
