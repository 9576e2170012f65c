//! Hands a submission to the cph-submit extension, which sends it from the signed-in browser.

use std::path::Path;
use std::thread;
use std::time::Duration;

use super::offer::Offer;
use super::port::{Port, Unavailable};
use super::request::Refusal;
use super::server::{Inbox, serve};
use crate::base::{Cancel, Error, Result, show_duration};

pub(crate) struct Handover {
    /// The problem's page. It alone decides where the extension submits.
    pub(crate) url: String,
    pub(crate) problem_name: String,
    /// Codeforces' number for the compiler.
    pub(crate) language_id: u32,
    pub(crate) port: u16,
}

struct Closed;

impl Inbox for Closed {
    fn post(&self, _body: &[u8]) -> Result<(), Refusal> {
        Err(Refusal::unavailable("`judge listen` is not running"))
    }
}

/// Offers `source` until the extension takes it, through `judge listen` if that holds the port. The extension
/// does not say what became of it. After an error, it has not got it and never will.
///
/// `state` is the [`super::state_folder`]. A job that was taken is reported so even after an interruption.
pub(crate) fn hand_over(
    job: &Handover,
    source: &str,
    state: &Path,
    timeout: Duration,
    cancel: &Cancel,
) -> Result<()> {
    cancel.check()?;
    let reply = serde_json::json!({
        "empty": false,
        "url": job.url,
        "problemName": job.problem_name,
        "sourceCode": source,
        "languageId": job.language_id,
    });
    let port = job.port;
    let offer = Offer::make(state, port, &reply.to_string(), timeout)?;
    let waiting = cancel.child_until(timeout);
    let is_over = || offer.is_taken() || waiting.is_cancelled();
    let mut reason = format!("the cph-submit extension did not ask for it within {}", show_duration(timeout));
    while !is_over() {
        match Port::open(port, state) {
            Ok(held) => thread::scope(|scope| {
                scope.spawn(|| serve(&held, &Closed, &waiting));
                while !is_over() {
                    thread::sleep(Cancel::POLL);
                }
                waiting.cancel();
            }),
            // It serves the offer. Should it end first, the next round takes the port over.
            Err(Unavailable::Judge) => thread::sleep(Cancel::POLL),
            Err(Unavailable::OtherProgram) => {
                reason = format!("port {port} is in use by another program, such as an editor with cph");
                break;
            }
            Err(Unavailable::Failed(error)) => {
                reason = format!("port {port} cannot be opened: {error}");
                break;
            }
        }
    }
    if offer.close() {
        return Ok(());
    }
    cancel.check()?;
    Err(Error::new(reason, "it needs the cph-submit extension in an open browser"))
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    const LONG: Duration = Duration::from_secs(120);
    const EXTENSION: &str = "cph-submit: true\r\n";

    fn offer(port: u16, state: &Path, timeout: Duration, cancel: &Cancel) -> Result<()> {
        let job = Handover { url: "u".into(), problem_name: "1A".into(), language_id: 98, port };
        hand_over(&job, "\"한\"\n", state, timeout, cancel)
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
            let offering = scope.spawn(|| offer(port, state, LONG, &Cancel::default()));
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
            assert!(offering.join().unwrap().is_ok());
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
        let unasked = offer(port, state, Cancel::POLL, &Cancel::default());
        assert!(unasked.unwrap_err().to_string().contains("did not ask"));
        nothing_waits();
        let interrupted = offer(port, state, LONG, &Cancel::default().child_until(Cancel::POLL));
        assert!(interrupted.unwrap_err().is_interrupted());
        nothing_waits();
        stop.cancel();
        server.join().unwrap();
    }

    #[test]
    fn another_program_on_the_port_is_named() {
        let (state, other) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let outcome = offer(other.local_addr().unwrap().port(), state.path(), LONG, &Cancel::default());
        assert!(outcome.unwrap_err().to_string().contains("another program"));
    }
}
