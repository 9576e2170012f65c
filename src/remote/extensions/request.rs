//! Reads one HTTP request within limits, and refuses any that a web page could have sent.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::base::{Cancel, Size};

const LARGEST_HEAD: Size = Size::kib(32);
const MOST_HEADERS: usize = 100;
const LARGEST_BODY: Size = Size::mib(16);
const LOOPBACK_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
/// How long a client may take to read its reply.
const WRITE_TIME: Duration = Duration::from_secs(2);
const LINGER: Duration = Duration::from_secs(1);

/// What a request is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Endpoint {
    /// cph-submit's `GET /getSubmit`.
    Poll,
    /// Competitive Companion's `POST /`.
    Task,
    // Our own extension's.
    Page,
    Job,
    Report,
}

#[derive(Debug, PartialEq)]
pub(super) struct Refusal {
    pub(super) status: &'static str,
    pub(super) reason: String,
}

impl Refusal {
    pub(super) fn bad(reason: impl Into<String>) -> Self {
        Self { status: "400 Bad Request", reason: reason.into() }
    }

    pub(super) fn unavailable(reason: &str) -> Self {
        Self { status: "503 Service Unavailable", reason: reason.to_owned() }
    }
}

pub(super) fn read_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body)
        .map_err(|_| Refusal::bad("the extension is of another version; run `judge browser` again"))
}

/// What an accepted head asks for.
#[derive(Debug, PartialEq)]
struct Head {
    endpoint: Endpoint,
    length: usize,
    awaits_consent: bool,
}

fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    LOOPBACK_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The head that `bytes` start with and its length, once it is complete.
fn parse_head(bytes: &[u8]) -> Result<Option<(Head, usize)>, Refusal> {
    let refuse = |status, reason: &str| Err(Refusal { status, reason: reason.to_owned() });
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let most = LARGEST_HEAD.as_bytes() as usize;
    let end = match request.parse(&bytes[..bytes.len().min(most)]) {
        Ok(httparse::Status::Complete(end)) => end,
        Ok(httparse::Status::Partial) if bytes.len() < most => return Ok(None),
        Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            return refuse("431 Request Header Fields Too Large", "its headers are too large");
        }
        Err(_) => return Err(Refusal::bad("it is not HTTP")),
    };
    let values = |name: &str| -> Vec<String> {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase()).collect()
    };
    // A page whose own name was pointed at this machine still sends that name.
    if !matches!(&values("host")[..], [host] if is_loopback(host)) {
        return refuse("403 Forbidden", "its Host is not localhost");
    }
    // Browsers put an origin on every POST, and on every request with a header of the page's own. Firefox may
    // withhold an extension's, but a page cannot add our header without leave, which is never given.
    let is_ours = values("cpjudge-extension") == ["1"];
    let is_extension = |origin: &String| {
        EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme)) || is_ours && origin == "null"
    };
    if !values("origin").iter().all(is_extension) {
        return refuse("403 Forbidden", "it comes from a web page, not from an extension");
    }
    let endpoint = match (request.method, request.path.and_then(|path| path.split('?').next())) {
        (Some("GET"), Some("/getSubmit")) if values("cph-submit") == ["true"] => {
            return Ok(Some((Head { endpoint: Endpoint::Poll, length: 0, awaits_consent: false }, end)));
        }
        (Some("GET"), Some("/getSubmit")) => return refuse("403 Forbidden", "it is not from cph-submit"),
        (Some("POST"), Some("/")) => Endpoint::Task,
        (Some("POST"), Some("/page")) if is_ours => Endpoint::Page,
        (Some("POST"), Some("/job")) if is_ours => Endpoint::Job,
        (Some("POST"), Some("/report")) if is_ours => Endpoint::Report,
        _ => return refuse("404 Not Found", "it is from no extension that judge knows"),
    };
    if !values("content-type").iter().all(|kind| kind.starts_with("application/json")) {
        return refuse("415 Unsupported Media Type", "its Content-Type is not application/json");
    }
    let length = match &values("content-length")[..] {
        [length] if values("transfer-encoding").is_empty() => length.parse::<u128>().ok(),
        _ => return refuse("411 Length Required", "it does not give one Content-Length"),
    };
    let length = length.ok_or_else(|| Refusal::bad("its Content-Length is not a number"))?;
    if length > LARGEST_BODY.as_bytes().into() {
        return refuse("413 Content Too Large", &format!("it is larger than {LARGEST_BODY}"));
    }
    Ok(Some((
        Head { endpoint, length: length as usize, awaits_consent: values("expect") == ["100-continue"] },
        end,
    )))
}

/// One client, who is given up on when `cancel` is raised.
pub(super) struct ExtensionClient<'a> {
    stream: &'a TcpStream,
    cancel: Cancel,
}

impl<'a> ExtensionClient<'a> {
    pub(super) fn new(stream: &'a TcpStream, cancel: Cancel) -> Option<Self> {
        stream.set_nonblocking(false).ok()?;
        stream.set_read_timeout(Some(Cancel::POLL)).ok()?;
        stream.set_write_timeout(Some(WRITE_TIME)).ok()?;
        Some(Self { stream, cancel })
    }

    /// Appends what comes next, unless the client has left or its time is up.
    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Option<()> {
        let mut buffer = [0; 16 << 10];
        while !self.cancel.is_cancelled() {
            match self.stream.read(&mut buffer).map_err(|error| error.kind()) {
                Ok(read @ 1..) => {
                    bytes.extend_from_slice(&buffer[..read]);
                    return Some(());
                }
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                _ => break,
            }
        }
        None
    }

    /// What it is for, and its body. None if no whole request came.
    pub(super) fn request(&mut self) -> Option<Result<(Endpoint, Vec<u8>), Refusal>> {
        let mut bytes = Vec::new();
        let (Head { endpoint, length, awaits_consent }, start) = loop {
            self.read_more(&mut bytes)?;
            match parse_head(&bytes) {
                Ok(Some(found)) => break found,
                Ok(None) => {}
                Err(refusal) => return Some(Err(refusal)),
            }
        };
        if awaits_consent {
            self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").ok()?;
        }
        bytes.drain(..start);
        while bytes.len() < length {
            self.read_more(&mut bytes)?;
        }
        bytes.truncate(length);
        Some(Ok((endpoint, bytes)))
    }

    pub(super) fn reply(mut self, status: &str, json: &str) {
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n{json}",
            json.len()
        );
        let _ = self.stream.write_all(reply.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with bytes unread resets the connection, and the reply may be lost with it.
        self.cancel = self.cancel.child_until(LINGER);
        while self.read_more(&mut Vec::new()).is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn only_a_loopback_host_without_a_page_s_origin_gets_through(
            host in "(localhost|127\\.0\\.0\\.1|\\[::1\\]|x)(:80|\\.x|@x|:80\\.x)?",
            origin in "(Origin: (null|http://localhost|https://x/moz-extension://|moz-extension://a)\r\n)?",
        ) {
            let head = format!("GET /getSubmit HTTP/1.1\r\nHost: {host}\r\n{origin}cph-submit: true\r\n\r\n");
            let fair = !host.contains('x') && (origin.is_empty() || origin.starts_with("Origin: moz"));
            prop_assert_eq!(parse_head(head.as_bytes()).is_ok(), fair);
        }

        #[test]
        fn a_head_may_arrive_in_any_two_parts(cut in 0..50usize) {
            let head = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
            prop_assert_eq!(parse_head(&head[..cut]), Ok(None));
            prop_assert_eq!(parse_head(head), Ok(Some((Head { endpoint: Endpoint::Task, length: 2, awaits_consent: false }, head.len()))));
        }
    }
}
