//! Receives problems from the browser.
//!
//! Competitive Companion gives up after 500 ms. So a problem is acknowledged as soon as it is understood,
//! and waits in a queue for the thread that writes it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::companion::understand;
use super::port::Port;
use super::request::{Refusal, read_json};
use super::server::{Inbox, serve};
use crate::base::{Cancel, Result, Size, Url};
use crate::convert::import::Imported;

const LARGEST_QUEUE: Size = Size::mib(128);
/// What an entry of the queue counts as, besides its text.
const ENTRY: Size = Size::kib(64);
/// The time that our extension leaves between the pages that it fetches.
const GAP: Duration = Duration::from_secs(1);

pub(crate) enum Arrival {
    Problem(Box<Imported>),
    /// Why a request was turned away.
    Refused(String),
}

/// What a site's parser makes of a page that our extension sent.
pub(crate) enum PageContent {
    Problems(Vec<Imported>),
    /// The pages that have them.
    Links(Vec<Url>),
}

type ReadPage = fn(&Url, &str) -> Result<PageContent>;

#[derive(Deserialize)]
struct SentPage {
    url: String,
    html: String,
}

struct ArrivalQueue<'a> {
    sender: Sender<(Arrival, u64)>,
    bytes: &'a AtomicU64,
    read_page: ReadPage,
}

impl ArrivalQueue<'_> {
    /// Whether `arrival` went in without the queue growing past `limit`.
    fn push(&self, arrival: Arrival, length: usize, limit: u64) -> bool {
        let weight = length as u64 + ENTRY.as_bytes();
        if self.bytes.fetch_add(weight, Ordering::Relaxed) + weight > limit {
            self.bytes.fetch_sub(weight, Ordering::Relaxed);
            return false;
        }
        self.sender.send((arrival, weight)).is_ok()
    }

    fn push_problem(&self, problem: Imported, length: usize) -> Result<(), Refusal> {
        let queued = self.push(Arrival::Problem(Box::new(problem)), length, LARGEST_QUEUE.as_bytes());
        if queued { Ok(()) } else { Err(Refusal::unavailable("too many problems are waiting to be written")) }
    }
}

impl Inbox for ArrivalQueue<'_> {
    fn task(&self, body: &[u8]) -> Result<(), Refusal> {
        self.push_problem(understand(body)?, body.len())
    }

    fn page(&self, body: &[u8]) -> Result<Value, Refusal> {
        let SentPage { url, html } = read_json(body)?;
        let content = Url::parse(&url).and_then(|page| (self.read_page)(&page, &html));
        let links: Vec<String> = match content.map_err(|error| Refusal::bad(error.to_string()))? {
            PageContent::Links(links) => links.iter().map(Url::to_string).collect(),
            PageContent::Problems(problems) => {
                let share = html.len() / problems.len().max(1);
                problems.into_iter().try_for_each(|problem| self.push_problem(problem, share))?;
                Vec::new()
            }
        };
        Ok(json!({"links": links, "gapMs": GAP.as_millis()}))
    }

    fn refused(&self, refusal: &Refusal) {
        // Complaints leave room for problems.
        self.push(Arrival::Refused(refusal.reason.clone()), 0, LARGEST_QUEUE.as_bytes() / 2);
    }
}

/// Serves `port` until `cancel` is raised. `take` gets all that was acknowledged, even after that.
pub(crate) fn receive(port: &Port, read_page: ReadPage, cancel: &Cancel, mut take: impl FnMut(Arrival)) {
    let (bytes, (sender, arrivals)) = (AtomicU64::new(0), mpsc::channel());
    let queue = ArrivalQueue { sender, bytes: &bytes, read_page };
    std::thread::scope(|scope| {
        scope.spawn(move || serve(port, &queue, cancel));
        for (arrival, weight) in arrivals {
            take(arrival);
            bytes.fetch_sub(weight, Ordering::Relaxed);
        }
    });
}
