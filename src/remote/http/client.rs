//! Makes requests, and tells a request that never left from one that may have arrived.
//!
//! Redirects are followed here, so that a request's own headers stay with its origin. No connection
//! is used twice: a stale one fails in a way that cannot be told from a request that got through.

use std::io::Read;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::de::DeserializeOwned;
use ureq::http;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use super::request::Request;
use super::secrets::Secrets;
use crate::base::{Cancel, Error, Result, Size, Url, show_duration};

const MOST_REDIRECTS: usize = 5;
const MOST_RETRIES: usize = 3;
/// How long to wait after a 429 that does not say, and the most that is waited after one that does.
const USUAL_PAUSE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A download gets the timeout once more for each of these that it may have.
const PER_TIMEOUT: Size = Size::mib(16);

pub(crate) struct RequestFailure {
    pub(crate) error: Error,
    /// Whether the site may have acted on the request.
    pub(crate) may_have_arrived: bool,
}

impl From<RequestFailure> for Error {
    fn from(failure: RequestFailure) -> Self {
        failure.error
    }
}

/// An error of our own making comes before anything is sent.
impl From<Error> for RequestFailure {
    fn from(error: Error) -> Self {
        Self { error, may_have_arrived: false }
    }
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    /// Where it came from, after redirects.
    pub(crate) url: Url,
    pub(crate) body: Vec<u8>,
    headers: http::HeaderMap,
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The cookies that it sets, as the value of a `Cookie` header.
    pub(crate) fn cookies(&self) -> String {
        let pairs = self
            .headers
            .get_all("set-cookie")
            .iter()
            .filter_map(|cookie| cookie.to_str().ok()?.split(';').next());
        pairs.collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The body is not quoted in the error, since a page can echo what it was sent.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|_| {
            Error::new(
                format!("{} gave a reply that is not understood (status {})", self.url.host(), self.status),
                "check the address; the site may also have changed",
            )
        })
    }

    /// Whether it is a whole web page.
    pub(crate) fn is_page(&self) -> bool {
        let start = self.body.trim_ascii_start();
        let starts = |mark: &[u8]| start.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark));
        starts(b"<!doctype") || starts(b"<html")
    }

    /// Whether the site wants a login first: by its status, by a redirect, or by showing the form.
    pub(crate) fn asks_for_login(&self) -> bool {
        let redirect = self.header("location").filter(|_| (300..400).contains(&self.status));
        self.status == 401
            || redirect
                .is_some_and(|target| target.split('/').any(|part| part.split('?').next() == Some("login")))
            || (self.is_page() && self.text().contains("type=\"password\""))
    }

    /// Whether this is a bot check in place of what was asked for. Ordinary pages may load the same
    /// scripts, and so may a gateway's error page, after which a submission may have arrived.
    fn is_challenge(&self) -> bool {
        let page = String::from_utf8_lossy(&self.body[..self.body.len().min(1 << 16)]).to_ascii_lowercase();
        let has = |marks: &[&str]| {
            page.trim_start().starts_with('<') && marks.iter().any(|mark| page.contains(mark))
        };
        self.header("cf-mitigated") == Some("challenge")
            || has(&["<title>just a moment", "<title>attention required", "cf_chl_opt"])
            || ((400..500).contains(&self.status)
                && has(&["captcha", "turnstile", "challenge-platform", "cf-chl"]))
    }

    fn pause(&self) -> Duration {
        self.header("retry-after")
            .and_then(|seconds| seconds.trim().parse().ok())
            .map_or(USUAL_PAUSE, Duration::from_secs)
    }
}

pub(crate) struct Client {
    pub(crate) timeout: Duration,
    pub(crate) secrets: Secrets,
    cancel: Cancel,
}

impl Client {
    pub(crate) fn new(timeout: Duration, cancel: Cancel) -> Self {
        Self { timeout, secrets: Secrets::default(), cancel }
    }

    /// Any status is a reply, except a bot check, a 429 that waiting does not cure, and a server's
    /// failure on a request that must not be repeated. Such a request is made once, and its redirects are not followed.
    pub(crate) fn send(&self, request: &Request) -> Result<Reply, RequestFailure> {
        let (mut request, mut redirects, mut retries) = (request.clone(), 0, 0);
        loop {
            let mut reply = self.once(&request)?;
            self.secrets.remove_from(&mut reply.body);
            let host = request.url.host();
            match (reply.status, reply.header("location")) {
                _ if reply.is_challenge() => {
                    let cause = format!(
                        "{host} answered with a bot check (a challenge page), which judge does not try to pass"
                    );
                    return Err(Error::new(cause, "use your browser").into());
                }
                (429, _)
                    if request.repeatable && retries < MOST_RETRIES && reply.pause() <= LONGEST_PAUSE =>
                {
                    retries += 1;
                    self.cancel.sleep(reply.pause())?;
                }
                (429, _) => {
                    let remedy = format!("try again in {}", show_duration(reply.pause()));
                    return Err(Error::new(format!("{host} refused: too many requests (429)"), remedy).into());
                }
                (500.., _) if !request.repeatable => {
                    let error = Error::new(format!("{host} failed with status {}", reply.status), "");
                    return Err(RequestFailure { error, may_have_arrived: true });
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
        self.cancel.check()?;
        let (sender, receiver) = mpsc::channel();
        let (request, timeout) = (request.clone(), self.timeout);
        std::thread::spawn(move || sender.send(exchange(request, timeout)).is_ok());
        loop {
            match receiver.recv_timeout(Cancel::POLL) {
                Ok(result) => return result,
                Err(mpsc::RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {}
                Err(_) => return Err(RequestFailure { error: Error::interrupted(), may_have_arrived: true }),
            }
        }
    }
}

fn exchange(request: Request, timeout: Duration) -> Result<Reply, RequestFailure> {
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
        Some(body) => agent.run(prepared.body(body).map_err(unsendable)?),
        None => agent.run(prepared.body(()).map_err(unsendable)?),
    };
    let (head, body) = response.map_err(|error| failure(&url, &error))?.into_parts();
    let mut bytes = Vec::new();
    body.into_reader()
        .take(largest_reply.as_bytes() + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| RequestFailure { may_have_arrived: true, ..failure(&url, &error.into()) })?;
    if Size::bytes(bytes.len() as u64) > largest_reply {
        let error = Error::new(format!("{} sent more than {largest_reply}", url.host()), "check the address");
        return Err(RequestFailure { error, may_have_arrived: true });
    }
    Ok(Reply { status: head.status.as_u16(), url, body: bytes, headers: head.headers })
}

fn failure(url: &Url, error: &ureq::Error) -> RequestFailure {
    use std::io::ErrorKind::{AddrNotAvailable, ConnectionRefused};
    use ureq::Error::*;
    let never_left = match error {
        Timeout(stage) => matches!(stage, ureq::Timeout::Resolve | ureq::Timeout::Connect),
        Io(error) => {
            let words = error.to_string();
            matches!(error.kind(), ConnectionRefused | AddrNotAvailable)
                || words.contains("lookup address")
                || words.contains("peer certificate")
        }
        other => matches!(
            other,
            HostNotFound
                | ConnectionFailed
                | ConnectProxyFailed(_)
                | InvalidProxyUrl
                | BadUri(_)
                | Tls(_)
                | Rustls(_)
        ),
    };
    let (host, remedy) = (url.host(), "check the network, and HTTPS_PROXY if you use one");
    let error = match error {
        Io(cause) if cause.to_string().contains("peer certificate") => {
            let words = cause.to_string();
            let reason = words.split([':', '{', '(']).nth(1).unwrap_or_default().trim();
            Error::new(
                format!("the certificate of {host} is not trusted ({reason})"),
                "if the server has a certificate of its own, get it from its staff and name it in SSL_CERT_FILE",
            )
        }
        _ if never_left => Error::new(format!("cannot reach {host}: {error}"), remedy),
        Timeout(_) => Error::new(format!("{host} did not answer in time"), ""),
        _ => Error::new(format!("the connection to {host} broke: {error}"), ""),
    };
    RequestFailure { error, may_have_arrived: !never_left }
}
