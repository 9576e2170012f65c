//! Makes requests, and tells a request that never left from one that may have arrived.
//!
//! Redirects are followed here, so that a request's own headers stay with its origin. No connection
//! is used twice: a stale one fails in a way that cannot be told from a request that got through.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{SendBody, http};

use super::pace::Pace;
use super::reply::Reply;
use super::request::Request;
use super::secrets::Secrets;
use crate::base::{Cancel, Error, Result, Size, Url, show_duration};

const MOST_REDIRECTS: usize = 5;
const MOST_RETRIES: usize = 3;
/// The longest pause that a site may ask for, and still be waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A download gets the timeout once more for each of these that it may have.
const PER_TIMEOUT: Size = Size::mib(16);

/// What became of a request that got no usable reply.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// The site has not acted on it.
    NotTaken,
    /// Nor will it, unless it comes from a browser.
    BotCheck,
    Unknown,
}

pub(crate) struct RequestFailure {
    pub(crate) error: Error,
    pub(crate) fate: Fate,
}

impl RequestFailure {
    pub(crate) fn unsure(error: Error) -> Self {
        Self { error, fate: Fate::Unknown }
    }

    pub(crate) fn bot_check(cause: String, remedy: &str) -> Self {
        Self { error: Error::new(cause, remedy), fate: Fate::BotCheck }
    }
}

impl From<RequestFailure> for Error {
    fn from(failure: RequestFailure) -> Self {
        failure.error
    }
}

/// An error of our own making comes before anything is sent.
impl From<Error> for RequestFailure {
    fn from(error: Error) -> Self {
        Self { error, fate: Fate::NotTaken }
    }
}

pub(crate) struct Client {
    pub(crate) timeout: Duration,
    pub(crate) secrets: Secrets,
    pace: Pace,
    cancel: Cancel,
}

impl Client {
    /// `gap` is the time that is left between requests.
    pub(crate) fn new(timeout: Duration, gap: Duration, cancel: Cancel) -> Self {
        Self { timeout, secrets: Secrets::default(), pace: Pace::new(gap), cancel }
    }

    /// Any status is a reply, except a bot check, a 429 that waiting does not cure, and a server's
    /// failure on a request that must not be repeated. Such a request is made once, and its redirects are not followed.
    pub(crate) fn send(&self, request: &Request) -> Result<Reply, RequestFailure> {
        let (mut request, mut redirects, mut retries) = (request.clone(), 0, 0);
        loop {
            let reply = self.once(&request)?;
            let (host, pause) = (request.url.host(), reply.pause());
            pause.into_iter().for_each(|pause| self.pace.pause(pause));
            match (reply.status, reply.header("location")) {
                _ if reply.is_challenge() => {
                    let cause = format!(
                        "{host} answered with a bot check (a challenge page), which judge does not try to pass"
                    );
                    return Err(RequestFailure::bot_check(cause, "use your browser"));
                }
                _ if pause.is_some() && request.repeatable && retries < MOST_RETRIES => retries += 1,
                (429, _) => return Err(too_many(host, pause.unwrap_or_default()).into()),
                (500.., _) if !request.repeatable => {
                    let error = Error::new(format!("{host} failed with status {}", reply.status), "");
                    return Err(RequestFailure::unsure(error));
                }
                (301..=303 | 307 | 308, Some(location)) if request.body.is_none() => {
                    redirects += 1;
                    if redirects > MOST_REDIRECTS {
                        return Err(
                            Error::new(format!("{host} redirects in circles"), "check the address").into()
                        );
                    }
                    let next = request.url.join(location).map_err(|_| {
                        Error::new(
                            format!("{host} redirects to something that is no web address"),
                            "check the address",
                        )
                    })?;
                    if next.origin() != request.url.origin() {
                        request.headers.retain(|(name, _)| name.eq_ignore_ascii_case("user-agent"));
                    }
                    request.url = next;
                }
                _ => return Ok(reply),
            }
        }
    }

    /// On another thread, since a blocking request cannot notice Ctrl-C.
    fn once(&self, request: &Request) -> Result<Reply, RequestFailure> {
        match self.pace.pause_left() {
            pause if pause > LONGEST_PAUSE => return Err(too_many(request.url.host(), pause).into()),
            pause => self.cancel.sleep(pause)?,
        }
        self.cancel.sleep(self.pace.book(Instant::now()))?;
        let (own, timeout, has_left) = (request.clone(), self.timeout, Arc::<AtomicBool>::default());
        let leaving = Arc::clone(&has_left);
        let (error, has_left) = match self.cancel.wait_for(move || exchange(own, timeout, leaving)) {
            Ok(Ok(reply)) => return Ok(reply),
            Ok(Err(error)) => (error, has_left.load(Ordering::SeqCst)),
            // The thread may yet send it.
            Err(interrupted) => (interrupted, true),
        };
        Err(if has_left && !request.repeatable { RequestFailure::unsure(error) } else { error.into() })
    }
}

fn too_many(host: &str, pause: Duration) -> Error {
    let pause = show_duration(Duration::from_secs(pause.as_secs_f64().ceil() as u64));
    Error::new(format!("{host} refused: too many requests"), format!("try again in {pause}"))
}

/// A request's body, which notes when it starts to leave. Until then the site cannot have acted.
struct WatchedBody {
    bytes: Cursor<Vec<u8>>,
    has_left: Arc<AtomicBool>,
}

impl Read for WatchedBody {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.has_left.store(true, Ordering::SeqCst);
        self.bytes.read(buffer)
    }
}

fn exchange(request: Request, timeout: Duration, has_left: Arc<AtomicBool>) -> Result<Reply> {
    let Request { url, body, headers, largest_reply, .. } = request;
    #[expect(deprecated, reason = "ring lacks only post-quantum key exchange, and is much quicker to build")]
    let tls = TlsConfig::builder()
        .provider(TlsProvider::Rustls)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .root_certs(RootCerts::PlatformVerifier);
    let rounds = largest_reply.as_bytes().div_ceil(PER_TIMEOUT.as_bytes()).max(1) as u32;
    let agent = ureq::config::Config::builder()
        .tls_config(tls.build())
        .proxy(ureq::Proxy::try_from_env().filter(|_| !url.is_loopback()))
        .user_agent(concat!("cpjudge/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_send_request(Some(timeout))
        .timeout_send_body(Some(timeout))
        .timeout_recv_response(Some(timeout))
        .timeout_recv_body(Some(timeout * rounds))
        .build()
        .new_agent();

    let start =
        http::Request::builder().method(if body.is_some() { "POST" } else { "GET" }).uri(url.to_string());
    let prepared = headers.into_iter().fold(start, |prepared, (name, value)| prepared.header(name, value));
    let unsendable = |_| {
        Error::new(
            "a credential or the address has characters that cannot be sent",
            "copy it again, on one line",
        )
    };
    let response = match body {
        Some(body) => {
            let prepared = prepared.header("Content-Length", body.len());
            let body = SendBody::from_owned_reader(WatchedBody { bytes: Cursor::new(body), has_left });
            agent.run(prepared.body(body).map_err(unsendable)?)
        }
        None => agent.run(prepared.body(()).map_err(unsendable)?),
    };
    let (head, body) = response.map_err(|error| failure(&url, &error))?.into_parts();
    let mut bytes = Vec::new();
    body.into_reader()
        .take(largest_reply.as_bytes() + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failure(&url, &error.into()))?;
    if Size::bytes(bytes.len() as u64) > largest_reply {
        return Err(Error::new(
            format!("{} sent more than {largest_reply}", url.host()),
            "check the address",
        ));
    }
    Ok(Reply { status: head.status.as_u16(), url, body: bytes, headers: head.headers })
}

fn failure(url: &Url, error: &ureq::Error) -> Error {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    use ureq::Error::{Io, Protocol, Rustls, Timeout};
    use ureq::Timeout::{Connect, Resolve};
    let host = url.host();
    let in_tls = match error {
        Io(cause) => cause.get_ref().and_then(|inner| inner.downcast_ref()),
        Rustls(cause) => Some(cause),
        _ => None,
    };
    let has_broken = |cause: &io::Error| {
        [BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof].contains(&cause.kind())
    };
    match (error, in_tls) {
        (_, Some(rustls::Error::InvalidCertificate(reason))) => Error::new(
            format!("the certificate of {host} is not trusted ({reason})"),
            "if the server has a certificate of its own, get it from its staff and name it in SSL_CERT_FILE",
        ),
        (Timeout(stage), _) if !matches!(stage, Resolve | Connect) => {
            Error::new(format!("{host} did not answer in time"), "")
        }
        _ if matches!(error, Protocol(_)) || matches!(error, Io(cause) if has_broken(cause)) => {
            Error::new(format!("the connection to {host} broke: {error}"), "")
        }
        _ => Error::new(
            format!("cannot reach {host}: {error}"),
            "check the network, and HTTPS_PROXY if you use one",
        ),
    }
}
