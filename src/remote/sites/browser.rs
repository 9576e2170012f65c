//! Submitting through an extension, which acts in the user's signed-in browser: our own, or cph-submit.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dom_query::Document;
use serde::{Deserialize, Serialize};

use super::account::store;
use super::connection::{Connection, variable};
use super::entry::Entry;
use super::form::{ListedSubmission, SiteForm};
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
/// So many lists in a row may fail to show it, since a site can lag or stumble.
const MOST_MISSES: usize = 3;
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

/// A submission that our extension has sent, and that the site has listed.
struct Followed {
    handover: Handover,
    id: u64,
    list: Document,
    /// How many lists in a row could not be read.
    misses: usize,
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
            && !connection.user.open(&page.to_string())
        {
            connection.note(&format!("open {page} in your browser"));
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

/// Listens to our extension until it has leave to send the form. Gives the list from before.
fn until_sent(handover: &mut Handover, connection: &Connection<'_>) -> Result<Option<Document>> {
    let (mut before, patience) = (None, connection.cancel.child_until(TIME_TO_PASS));
    let mut obstacle = "the extension fell silent".to_owned();
    loop {
        match handover.next_report() {
            Some(JobReport::Waiting { reason }) => {
                connection.waiting(&format!("in your browser: {reason}"));
                obstacle = format!("your browser was still {reason}");
            }
            Some(JobReport::Before { html }) => before = parse(&html).ok(),
            Some(JobReport::Failed { reason }) => (obstacle, _) = (reason, patience.cancel()),
            None if patience.sleep(Cancel::POLL).is_ok() => {}
            None if handover.withdraw() => return Err(Error::new(connection.quote(&obstacle), "")),
            _ => return Ok(before),
        }
    }
}

/// How long the site may take to answer the form, and the extension to tell anything.
fn longest_silence(connection: &Connection<'_>) -> Duration {
    3 * connection.client.timeout
}

/// Listens on until the site has refused the submission or lists it. Gives its id, and that list.
fn until_listed(
    handover: &mut Handover,
    form: &SiteForm,
    before: Option<Document>,
    connection: &Connection<'_>,
) -> Result<(u64, Document), RequestFailure> {
    let before = before.map(|list| form.newest(&list));
    let patience = connection.cancel.child_until(longest_silence(connection));
    let (mut has_landed, mut misses) = (false, 0);
    let unsure = |cause: &str| RequestFailure::unsure(Error::new(connection.quote(cause), ""));
    while misses < MOST_MISSES {
        let (page, is_answer) = match handover.next_report() {
            Some(JobReport::Landed { html }) => (parse(&html).unwrap_or_default(), true),
            // Until the site has answered, the form's own page goes on sending lists.
            Some(JobReport::List { html }) if has_landed && !html.is_empty() => {
                (parse(&html).unwrap_or_default(), false)
            }
            Some(JobReport::Failed { reason }) => return Err(unsure(&reason)),
            None if patience.sleep(Cancel::POLL).is_err() => {
                return Err(unsure("your browser brought no answer from the site"));
            }
            _ => continue,
        };
        // It has only just been sent, so it is the newest, even if the list from before was not whole.
        let own = form.after(before.unwrap_or(0), 0, &page).map_err(RequestFailure::unsure)?.pop();
        // Without the old ids, an old verdict could be taken for the new one.
        let is_new = |own: &ListedSubmission| {
            before > Some(0)
                || before.is_some() && is_answer
                || matches!(own.standing, Ok(Standing::Pending(_)))
        };
        match (own.filter(is_new), form.refusal_on(&page).filter(|_| is_answer)) {
            (Some(own), _) => return Ok((own.id, page)),
            (None, Some(words)) => return Err(connection.refused(&form.page, &words)),
            (None, None) => (has_landed, misses) = (true, misses + usize::from(!is_answer)),
        }
    }
    Err(RequestFailure::unsure(form.unlisted()))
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
        let (mut handover, stage) = self.offer(source, connection)?;
        let Some(form) = self.form.as_ref().filter(|_| stage != Stage::Forwarded) else {
            let pace = Err("the verdict is only in your browser".to_owned());
            return Ok(Receipt { id: None, page: None, pace });
        };
        let before = until_sent(&mut handover, connection)?;
        let (id, list) = until_listed(&mut handover, form, before, connection)?;
        self.followed = Some(Followed { handover, id, list, misses: 0, last_heard: Instant::now() });
        Ok(form.receipt(Some(id), PACE))
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let silent = || {
            Error::new(
                "your browser no longer tells how it stands",
                "keep the site's tab open until the verdict",
            )
        };
        let (form, followed) = self.form.as_ref().zip(self.followed.as_mut()).ok_or_else(silent)?;
        let before = followed.id - 1;
        while let Some(report) = followed.handover.next_report() {
            followed.last_heard = Instant::now();
            // An empty one only says that the extension is still there. Any other page is one that the user has opened.
            if let JobReport::List { html } = report
                && !html.is_empty()
            {
                followed.list = parse(&html)?;
                let is_missed = form.standing(before, &followed.list).is_err();
                followed.misses = if is_missed { followed.misses + 1 } else { 0 };
            }
        }
        match form.standing(before, &followed.list).map(|(_, standing)| standing) {
            judged @ Ok(Standing::Judged(_) | Standing::JudgeError(_)) => judged,
            _ if followed.last_heard.elapsed() > longest_silence(connection) => Err(silent()),
            Err(_) if followed.misses < MOST_MISSES => Ok(Standing::Unlisted),
            standing => standing,
        }
    }
}
