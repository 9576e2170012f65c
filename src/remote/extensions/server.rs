//! Serves a port, with a thread for each client so that none waits for another.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::offer::claim;
use super::port::Port;
use super::request::{ExtensionClient, ExtensionRequest, Refusal};
use crate::base::Cancel;

/// One more than this makes the oldest leave, so that stalled clients cannot fill every place.
const MOST_CLIENTS: usize = 32;
const TIME_FOR_A_REQUEST: Duration = Duration::from_secs(10);

/// What is done with requests other than cph-submit's. Neither method may wait for anything.
pub(super) trait Inbox: Sync {
    fn post(&self, body: &[u8]) -> Result<(), Refusal>;
    fn refused(&self, _refusal: &Refusal) {}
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
    let nothing = || r#"{"empty":true}"#.to_owned();
    let reply = request.and_then(|request| match request {
        ExtensionRequest::Poll => Ok(claim(&port.state, port.number).unwrap_or_else(nothing)),
        ExtensionRequest::Problem(body) => inbox.post(&body).map(|()| nothing()),
    });
    match reply {
        Ok(json) => client.reply("200 OK", &json),
        Err(refusal) => {
            inbox.refused(&refusal);
            client.reply(refusal.status, &serde_json::json!({ "refused": refusal.reason }).to_string());
        }
    }
}
