//! Everything beyond this machine's files: HTTP, the sites, the browser extensions, submitting.

pub(crate) mod extensions;
pub(crate) mod http;
pub(crate) mod import;
pub(crate) mod sites;
pub(crate) mod submit;
