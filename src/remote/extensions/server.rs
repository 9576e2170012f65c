//! Serves a port, with a thread for each client so that none waits for another.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::offer::{JobReport, Jobs, Stage, claim, deliver};
use super::port::Port;
use super::request::{Endpoint, ExtensionClient, Refusal, read_json};
use crate::base::Cancel;

/// One more than this makes the oldest leave, so that stalled clients cannot fill every place.
const MOST_CLIENTS: usize = 32;
const TIME_FOR_A_REQUEST: Duration = Duration::from_secs(10);

const NOT_LISTENING: &str = "`judge listen` is not running";

/// What is done with problems. No method may wait for anything.
pub(super) trait Inbox: Sync {
    fn task(&self, _body: &[u8]) -> Result<(), Refusal> {
        Err(Refusal::unavailable(NOT_LISTENING))
    }

    fn page(&self, _body: &[u8]) -> Result<Value, Refusal> {
        Err(Refusal::unavailable(NOT_LISTENING))
    }

    fn refused(&self, _refusal: &Refusal) {}
}

#[derive(Deserialize)]
struct JobRequest {
    /// The page of the tab that asks.
    url: String,
}

#[derive(Deserialize)]
struct ReportRequest {
    job: String,
    report: JobReport,
}

/// Returns once `stop` is raised and every reply that was begun has been sent.
pub(super) fn serve(port: &Port, inbox: &dyn Inbox, stop: &Cancel) {
    thread::scope(|scope| {
        let mut clients: VecDeque<(Arc<TcpStream>, ScopedJoinHandle<'_, ()>)> = VecDeque::new();
        while !stop.is_cancelled() {
            clients.retain(|(_, thread)| !thread.is_finished());
            let waiting: Vec<TcpStream> = port.accept().collect();
            if waiting.is_empty() {
                thread::sleep(Cancel::POLL);
            }
            for stream in waiting.into_iter().map(Arc::new) {
                if clients.len() >= MOST_CLIENTS
                    && let Some((oldest, _)) = clients.pop_front()
                {
                    // A reply that is on its way still gets there.
                    let _ = oldest.shutdown(Shutdown::Read);
                }
                let own = Arc::clone(&stream);
                let work = move || answer(&own, port, inbox, stop);
                if let Ok(thread) = thread::Builder::new().spawn_scoped(scope, work) {
                    clients.push_back((stream, thread));
                }
            }
        }
    });
}

fn answer(stream: &TcpStream, port: &Port, inbox: &dyn Inbox, stop: &Cancel) {
    let Some(mut client) = ExtensionClient::new(stream, stop.child_until(TIME_FOR_A_REQUEST)) else { return };
    let Some(request) = client.request() else { return };
    match request.and_then(|(endpoint, body)| reply(endpoint, &body, port, inbox)) {
        Ok(Some(reply)) => client.reply("200 OK", &reply.to_string()),
        // So every job ends, and it is nothing to complain of.
        Ok(None) => {
            client.reply("410 Gone", &json!({"refused": "`judge submit` no longer waits for it"}).to_string())
        }
        Err(refusal) => {
            inbox.refused(&refusal);
            client.reply(refusal.status, &json!({ "refused": refusal.reason }).to_string());
        }
    }
}

/// None for a report on a job that is over.
fn reply(endpoint: Endpoint, body: &[u8], port: &Port, inbox: &dyn Inbox) -> Result<Option<Value>, Refusal> {
    let nothing = json!({"empty": true});
    Ok(Some(match endpoint {
        Endpoint::Task => inbox.task(body).map(|()| nothing)?,
        Endpoint::Page => inbox.page(body)?,
        Endpoint::Poll => {
            let claimed = claim(&port.state, port.number, Stage::Forwarded, |jobs| jobs.cph.is_some());
            claimed.map_or(nothing, |(_, jobs)| {
                let mut job = json!(jobs.cph);
                (job["empty"], job["sourceCode"]) = (false.into(), jobs.source.into());
                job
            })
        }
        Endpoint::Job => {
            let JobRequest { url } = read_json(body)?;
            let bare = |url: &str| url.split(['?', '#']).next().map(str::to_owned);
            let is_its_form =
                |jobs: &Jobs| jobs.form.as_ref().is_some_and(|job| bare(&job.form) == bare(&url));
            claim(&port.state, port.number, Stage::Taken, is_its_form).map_or(nothing, |(id, jobs)| {
                let mut job = json!(jobs.form);
                (job["id"], job["source"]) = (id.into(), jobs.source.into());
                json!({ "job": job })
            })
        }
        Endpoint::Report => {
            let ReportRequest { job, report } = read_json(body)?;
            return Ok(deliver(&port.state, port.number, &job, &report).map(|()| nothing));
        }
    }))
}
