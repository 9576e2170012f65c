//! Offers a submission to the browser's extensions, through `judge listen` if that holds the port.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::offer::{JobReport, Jobs, Offer, Stage};
use super::port::{Port, Unavailable};
use super::server::{Inbox, serve};
use crate::base::{Cancel, Error, Result};

/// It takes no problems.
struct Closed;

impl Inbox for Closed {}

/// Sees to it that the port is served, until it is dropped.
pub(crate) struct Handover {
    offer: Offer,
    stop: Cancel,
    server: Option<JoinHandle<()>>,
}

/// Serves the port, from the moment that no other run of `judge` does.
fn hold(mut held: Option<Port>, number: u16, state: &Path, stop: &Cancel) {
    while held.is_none() && stop.sleep(Cancel::POLL).is_ok() {
        held = Port::open(number, state).ok();
    }
    held.into_iter().for_each(|port| serve(&port, &Closed, stop));
}

impl Handover {
    /// No extension gets `jobs` later than `time` from now. `state` is the [`super::state_folder`].
    pub(crate) fn start(jobs: &Jobs, port: u16, state: PathBuf, time: Duration) -> Result<Self> {
        let held = match Port::open(port, &state) {
            Ok(held) => Some(held),
            Err(Unavailable::Judge) => None,
            Err(Unavailable::OtherProgram) => {
                let cause = format!("port {port} is in use by another program, such as an editor with cph");
                return Err(Error::new(
                    cause,
                    "close that, or give our extension another with `judge browser --port`",
                ));
            }
            Err(Unavailable::Failed(error)) => return Err(Error::io(&format!("open port {port}"), &error)),
        };
        let (offer, stop) = (Offer::make(&state, port, jobs, time)?, Cancel::default());
        let stopped = stop.clone();
        Ok(Self { offer, stop, server: Some(thread::spawn(move || hold(held, port, &state, &stopped))) })
    }

    /// Waits while it is at `stage`, and gives the stage that it has moved to. Once `patience` is raised
    /// it is withdrawn, if it still can be: then there is none, and no extension will ever send it.
    pub(crate) fn after(&self, stage: Stage, patience: &Cancel) -> Option<Stage> {
        while self.offer.stage() == Some(stage) && patience.sleep(Cancel::POLL).is_ok() {}
        if patience.is_cancelled() && self.withdraw() { None } else { self.offer.stage() }
    }

    /// Says whether it came in time.
    pub(crate) fn withdraw(&self) -> bool {
        self.offer.withdraw()
    }

    pub(crate) fn next_report(&mut self) -> Option<JobReport> {
        self.offer.next_report()
    }
}

impl Drop for Handover {
    fn drop(&mut self) {
        // A reply that is on its way gets there first.
        self.stop.cancel();
        self.server.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;
    use crate::remote::extensions::CphJob;

    const LONG: Duration = Duration::from_secs(120);
    const EXTENSION: &str = "cph-submit: true\r\n";

    /// Whether cph-submit took it.
    fn offer(port: u16, state: &Path, timeout: Duration) -> Result<bool> {
        let cph = Some(CphJob { url: "u".into(), problem_name: "1A".into(), language_id: 98 });
        let jobs = Jobs { cph, form: None, source: "\"한\"\n".into() };
        let handover = Handover::start(&jobs, port, state.to_owned(), timeout)?;
        Ok(handover.after(Stage::Waiting, &Cancel::default().child_until(timeout)) == Some(Stage::Forwarded))
    }

    /// The body of the reply, if anything listens.
    fn poll(port: u16, headers: &str) -> Option<serde_json::Value> {
        let mut stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
        write!(stream, "GET /getSubmit HTTP/1.1\r\nHost: localhost:{port}\r\n{headers}\r\n").ok()?;
        let mut reply = String::new();
        stream.read_to_string(&mut reply).ok()?;
        serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()
    }

    /// Plays a web page and the extension until the job is taken.
    fn take(port: u16, state: &Path, meanwhile: impl FnOnce()) {
        thread::scope(|scope| {
            let offering = scope.spawn(|| offer(port, state, LONG));
            meanwhile();
            let job = loop {
                assert!(!offering.is_finished(), "{:?}", offering.join());
                for page in ["", "cph-submit: true\r\nOrigin: https://example.org\r\n"] {
                    assert!(poll(port, page).is_none_or(|reply| reply["refused"].is_string()));
                }
                match poll(port, EXTENSION) {
                    Some(job) if job["empty"] == false => break job,
                    _ => thread::sleep(Cancel::POLL),
                }
            };
            let expected = serde_json::json!({
                "empty": false, "url": "u", "problemName": "1A", "sourceCode": "\"한\"\n", "languageId": 98,
            });
            assert_eq!(job, expected);
            assert!(offering.join().unwrap().unwrap());
        });
    }

    #[test]
    fn the_port_is_taken_over_when_no_listener_holds_it_any_longer() {
        let state = tempfile::tempdir().unwrap();
        let listener = Port::open(0, state.path()).unwrap();
        take(listener.number, state.path(), || drop(listener));
    }

    #[test]
    fn a_listener_serves_a_job_once_and_never_one_that_was_given_up() {
        let state = tempfile::tempdir().unwrap();
        let (listener, stop) = (Port::open(0, state.path()).unwrap(), Cancel::default());
        let (port, state, serving) = (listener.number, state.path(), stop.clone());
        let server = thread::spawn(move || serve(&listener, &Closed, &serving));
        let nothing_waits = || assert_eq!(poll(port, EXTENSION).unwrap()["empty"], true);
        take(port, state, || {});
        nothing_waits();
        assert!(!offer(port, state, Cancel::POLL).unwrap());
        nothing_waits();
        stop.cancel();
        server.join().unwrap();
    }

    #[test]
    fn another_program_on_the_port_is_named() {
        let (state, other) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let outcome = offer(other.local_addr().unwrap().port(), state.path(), LONG);
        assert!(outcome.unwrap_err().to_string().contains("another program"));
    }
}
