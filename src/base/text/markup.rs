//! Text as markup.

/// `text` as the content of an element, or as the value of an attribute in double quotes.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An element that holds `text`. `start` is its name and its attributes, as in `p class="faint"`.
pub(crate) fn element(start: &str, text: &str) -> String {
    let name = start.split(' ').next().unwrap_or_default();
    format!("<{start}>{}</{name}>", escape(text))
}

/// Whether a page may link to `url`.
pub(crate) fn is_web_address(url: &str) -> bool {
    url.split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)))
}
