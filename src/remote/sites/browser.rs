//! Submitting through an extension, which acts in the user's signed-in browser: our own, or cph-submit.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dom_query::Document;
use serde::{Deserialize, Serialize};

use super::account::store;
use super::connection::{Connection, variable};
use super::entry::Entry;
use super::reading::first_text;
use super::site::{Receipt, Standing, Submitter};
use crate::base::{Cancel, Error, Result, Url, replace, settings, show_duration};
use crate::convert::import::html::parse;
use crate::model::Profile;
use crate::remote::extensions::{
    CphJob, EXTENSION_PORT, FormJob, Handover, JobReport, Jobs, Stage, state_folder,
};
use crate::remote::http::RequestFailure;

/// cph-submit asks every three seconds.
const PATIENCE: Duration = Duration::from_secs(12);
/// Our extension asks once the browser has started, and the site has answered.
const TIME_TO_OPEN: Duration = Duration::from_secs(30);
/// For the user to sign in, or to pass a bot check.
const TIME_TO_PASS: Duration = Duration::from_secs(120);
/// The extension asks the site. This is only how often its reports are looked at.
const PACE: Duration = Duration::from_millis(100);
const SETUP: &str = "browser.toml";

/// What `judge browser` leaves behind, to say that our extension is there.
#[derive(Serialize, Deserialize)]
struct ExtensionSetup {
    port: u16,
}

fn setup() -> Result<Option<ExtensionSetup>> {
    let parse = |text: String| {
        settings::parse(&text).map_err(|error| error.in_file(&store::path(SETUP).unwrap_or_default()))
    };
    store::read(SETUP)?.map(parse).transpose()
}

/// Writes our extension's `files` into `folder`, or else among the user's settings. From now on it is offered submissions.
pub(crate) fn install_extension(files: &[(&str, &str)], folder: Option<&Path>, port: u16) -> Result<PathBuf> {
    let folder = folder.map_or_else(|| store::path("browser"), |folder| Ok(folder.to_owned()))?;
    let is_ours =
        folder.join("settings.json").is_file() && files.iter().all(|(name, _)| folder.join(name).is_file());
    if !is_ours
        && folder.read_dir().is_ok_and(|mut entries| entries.next().is_some())
        && folder != store::path("browser")?
    {
        return Err(Error::at(
            &folder,
            "it has other files, which are never overwritten",
            "name a new folder",
        ));
    }
    replace(&folder.join("settings.json"), &serde_json::json!({ "port": port }).to_string())?;
    files.iter().try_for_each(|(name, text)| replace(&folder.join(name), text))?;
    store::keep(SETUP, &format!("port = {port}")).map(|_| folder)
}

/// From now on it is offered nothing.
pub(crate) fn forget_extension() -> Result<()> {
    store::forget(SETUP).map(drop)
}

/// The port on which the browser's extensions look for `judge`.
pub(crate) fn extension_port() -> Result<u16> {
    let Some(text) = variable("JUDGE_EXTENSION_PORT") else {
        return Ok(setup()?.map_or(EXTENSION_PORT, |own| own.port));
    };
    text.trim()
        .parse()
        .map_err(|_| Error::new("JUDGE_EXTENSION_PORT is not a port", "set it to a number up to 65535"))
}

/// The problem's page, if it is on one of `hosts`. An extension types the source into whatever page it is given.
pub(super) fn page_on<'a>(page: Option<&'a Url>, hosts: &[&str]) -> Result<&'a Url> {
    page.filter(|page| hosts.iter().any(|host| page.is_on(host))).ok_or_else(|| {
        Error::new(
            format!("the problem has no address on {}", hosts[0]),
            "set `url` in problem.toml to its page",
        )
    })
}

/// `host` is the site's own, which takes the place of a mirror's: cph-submit may act on no other.
/// It knows languages by the ids of `codeforces`, on any site.
pub(super) fn cph_job(
    host: &str,
    page: &Url,
    problem_name: String,
    entry: &Entry<'_>,
    codeforces: &Profile,
) -> Result<CphJob> {
    let id = entry.language_id(codeforces)?;
    let language_id = id
        .parse()
        .map_err(|_| Error::new(format!("`{id}` is no id of Codeforces"), "use the number in its form"))?;
    // The extension takes no query, and no empty segment.
    Ok(CphJob { url: format!("https://{host}/{}", page.segments().join("/")), problem_name, language_id })
}

/// A site's form, and how its pages tell what became of a submission.
pub(super) struct SiteForm {
    pub(super) page: Url,
    /// The user's own submissions.
    pub(super) list: Url,
    /// The address of one of them, but for its id.
    pub(super) submission: String,
    pub(super) task: String,
    pub(super) language: String,
    /// Each submission to a task that a list has, by its id.
    pub(super) rows: fn(&Document, &str) -> Vec<(u64, Standing)>,
    /// Selects the words with which the site refuses one.
    pub(super) refusal: &'static str,
}

impl SiteForm {
    pub(super) fn newest(&self, list: &Document) -> u64 {
        (self.rows)(list, &self.task).into_iter().map(|(id, _)| id).max().unwrap_or(0)
    }

    /// The first submission after the one that was the newest `before`.
    pub(super) fn first_after(&self, before: u64, list: &Document) -> Option<(u64, Standing)> {
        (self.rows)(list, &self.task).into_iter().filter(|(id, _)| *id > before).min_by_key(|(id, _)| *id)
    }

    pub(super) fn receipt(&self, id: Option<u64>, pace: Duration) -> Receipt {
        let page = id.and_then(|id| self.list.join(&format!("{}{id}", self.submission)).ok());
        Receipt { id: id.map(|id| id.to_string()), page, pace: Ok(pace) }
    }
}

/// A submission that our extension has sent.
struct Followed {
    handover: Handover,
    newest_before: u64,
    list: Document,
    last_heard: Instant,
}

pub(super) struct BrowserSubmitter {
    cph: Option<CphJob>,
    form: Option<SiteForm>,
    port: u16,
    followed: Option<Followed>,
}

impl BrowserSubmitter {
    /// None if no extension could take it. The `form` counts only once `judge browser` has been run.
    pub(super) fn new(cph: Option<CphJob>, form: Option<SiteForm>) -> Result<Option<Self>> {
        let form = setup()?.and(form);
        let port = extension_port()?;
        Ok((cph.is_some() || form.is_some()).then_some(Self { cph, form, port, followed: None }))
    }

    /// The offer, once an extension has taken it.
    fn offer(&self, source: &str, connection: &Connection<'_>) -> Result<(Handover, Stage)> {
        connection.cancel.check()?;
        let form = self.form.as_ref().map(|SiteForm { page, list, task, language, .. }| FormJob {
            form: page.to_string(),
            list: list.to_string(),
            task: task.clone(),
            language: language.clone(),
        });
        let (name, time, remedy) = match &form {
            Some(_) => ("cpjudge", TIME_TO_OPEN, "load it in your usual browser, as `judge browser` says"),
            None => {
                ("cph-submit", PATIENCE, "it needs that in an open browser; for our own, run `judge browser`")
            }
        };
        let (jobs, time) = (
            Jobs { cph: self.cph.clone(), form, source: source.to_owned() },
            time.min(connection.client.timeout),
        );
        let handover = Handover::start(&jobs, self.port, state_folder(connection.state), time)?;
        if let Some(page) = jobs.form.and_then(|job| Url::lenient(&format!("{}#judge", job.form)))
            && !connection.user.open(&page)
        {
            connection.user.note(&format!("open {page} in your browser"));
        }
        let Some(stage) = handover.after(Stage::Waiting, &connection.cancel.child_until(time)) else {
            connection.cancel.check()?;
            return Err(Error::new(
                format!("the {name} extension did not ask for it within {}", show_duration(time)),
                remedy,
            ));
        };
        Ok((handover, stage))
    }
}

/// Listens to our extension until the form has left and the site has answered. Gives the list from before, and that answer.
fn attend(
    handover: &mut Handover,
    connection: &Connection<'_>,
) -> Result<[Option<String>; 2], RequestFailure> {
    let (mut before, mut patience) = (None, connection.cancel.child_until(TIME_TO_PASS));
    let mut obstacle = "the extension fell silent".to_owned();
    loop {
        match handover.next_report() {
            Some(JobReport::Waiting { reason }) => {
                connection.user.waiting(&format!("in your browser: {reason}"));
                obstacle = format!("your browser was still {reason}");
            }
            Some(JobReport::Before { html }) => before = Some(html),
            Some(JobReport::Sending) => patience = connection.cancel.child_until(connection.client.timeout),
            Some(JobReport::Landed { html } | JobReport::List { html }) => return Ok([before, Some(html)]),
            Some(JobReport::Failed { reason }) => (obstacle, _) = (reason, patience.cancel()),
            None if patience.sleep(Cancel::POLL).is_ok() => {}
            None if handover.withdraw() => return Err(Error::new(connection.quote(&obstacle), "").into()),
            None => return Ok([before, None]),
        }
    }
}

impl Submitter for BrowserSubmitter {
    fn destination(&self) -> String {
        match (&self.form, &self.cph) {
            (None, Some(job)) => format!("{}, through the cph-submit extension in your browser", job.url),
            (form, _) => form
                .iter()
                .map(|form| format!("problem {} at {}, through your browser", form.task, form.page))
                .collect(),
        }
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        let unfollowed =
            Receipt { id: None, page: None, pace: Err("the verdict is only in your browser".to_owned()) };
        let (mut handover, stage) = self.offer(source, connection)?;
        let Some(form) = self.form.as_ref().filter(|_| stage != Stage::Forwarded) else {
            return Ok(unfollowed);
        };
        let [before, answer] = attend(&mut handover, connection)?.map(|html| parse(&html?).ok());
        // Without the old ids, an old verdict could be taken for the new one.
        let (Some(before), list) = (before, answer.unwrap_or_default()) else { return Ok(unfollowed) };
        // It has only just been sent, so it is the newest, even if the list from before was not whole.
        let newest_before = form.newest(&before).max(form.newest(&list).saturating_sub(1));
        let id = form.first_after(newest_before, &list).map(|(id, _)| id);
        if let Some(words) = first_text(&list.select(form.refusal)).filter(|_| id.is_none()) {
            return Err(Error::new(
                format!("{} refused it: {}", form.page.host(), connection.quote(&words)),
                "",
            )
            .into());
        }
        self.followed = Some(Followed { handover, newest_before, list, last_heard: Instant::now() });
        Ok(form.receipt(id, PACE))
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let silent = || {
            Error::new(
                "your browser no longer tells how it stands",
                "keep the site's tab open until the verdict",
            )
        };
        let (form, followed) = self.form.as_ref().zip(self.followed.as_mut()).ok_or_else(silent)?;
        while let Some(report) = followed.handover.next_report() {
            followed.last_heard = Instant::now();
            // An empty one only says that the extension is still there.
            if let JobReport::List { html } | JobReport::Landed { html } = report
                && !html.is_empty()
            {
                followed.list = parse(&html)?;
            }
        }
        match form.first_after(followed.newest_before, &followed.list).map(|(_, standing)| standing) {
            Some(Standing::Pending(_)) | None
                if followed.last_heard.elapsed() > 3 * connection.client.timeout =>
            {
                Err(silent())
            }
            standing => Ok(standing.unwrap_or(Standing::Unlisted)),
        }
    }
}
