//! What to ask of a site.

use crate::base::{Size, Url};

/// It has no `Debug`, since it may hold credentials.
#[derive(Clone)]
pub(crate) struct Request {
    pub(super) url: Url,
    /// With a body it is a POST, and without one a GET.
    pub(super) body: Option<Vec<u8>>,
    /// These go to the origin of `url` alone, wherever a redirect leads.
    pub(super) headers: Vec<(&'static str, String)>,
    pub(super) largest_reply: Size,
    /// Whether making it twice does no harm.
    pub(super) repeatable: bool,
}

/// The file of a form. Its name is ours or a class's, so it needs no escaping.
pub(crate) struct FilePart<'a> {
    pub(crate) field: &'static str,
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
}

impl Request {
    pub(crate) fn get(url: Url) -> Self {
        Self { url, body: None, headers: Vec::new(), largest_reply: Size::mib(16), repeatable: true }
    }

    fn post(url: Url, content_type: String, body: Vec<u8>) -> Self {
        Self { body: Some(body), repeatable: false, ..Self::get(url) }.header("Content-Type", content_type)
    }

    pub(crate) fn json(url: Url, body: &serde_json::Value) -> Self {
        Self::post(url, "application/json".to_owned(), body.to_string().into_bytes())
    }

    pub(crate) fn form(url: Url, fields: &[(&str, &str)]) -> Self {
        let pairs: Vec<String> = fields
            .iter()
            .map(|(name, value)| format!("{}={}", Url::encode(name), Url::encode(value)))
            .collect();
        Self::post(url, "application/x-www-form-urlencoded".to_owned(), pairs.join("&").into_bytes())
    }

    /// A form with one file.
    pub(crate) fn multipart(url: Url, fields: &[(&'static str, &str)], file: FilePart<'_>) -> Self {
        let FilePart { field, name, text } = file;
        // No text can hold its own hash, so none can end a part early.
        let boundary = blake3::hash(format!("{fields:?}{text}").as_bytes()).to_hex();
        let part = |head: String, value: &str| {
            format!("--{boundary}\r\nContent-Disposition: form-data; {head}\r\n\r\n{value}\r\n")
        };
        let mut body: String =
            fields.iter().map(|(name, value)| part(format!("name=\"{name}\""), value)).collect();
        body += &part(
            format!("name=\"{field}\"; filename=\"{name}\"\r\nContent-Type: application/octet-stream"),
            text,
        );
        body += &format!("--{boundary}--\r\n");
        Self::post(url, format!("multipart/form-data; boundary={boundary}"), body.into_bytes())
    }

    pub(crate) fn header(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    /// Marks a POST that changes nothing, such as a query or a login, so that it may be made again after a 429.
    pub(crate) fn repeatable(self) -> Self {
        Self { repeatable: true, ..self }
    }

    /// Allows a larger reply than a page, and the time that it takes.
    pub(crate) fn download(self, largest_reply: Size) -> Self {
        Self { largest_reply, ..self }
    }
}
